"""Every planted bug is caught, and every check is seen to catch one."""
from campaigning import TOY, fault
from harness import CommandTest, unless_sanitized


class Mutants(CommandTest):
    @unless_sanitized
    def test_every_mutant_is_caught_and_every_check_catches_one(self):
        trials = self.json("mutants", "--seed", 1, "--cases", 5000, "--no-uniform",
                           "--no-shrink")["mutants"]
        for game in self.json("list")["games"]:
            own = [it for it in trials if it["game"] == game["name"]]
            self.assertEqual([it["name"] for it in own if it["caught"]], game["mutants"])
            self.assertEqual({check for it in own for check in it["checks"]},
                             {"agreement", "answer", "crash", "hang", *game["invariants"],
                              *game["relations"]})
        self.assertTrue(all(it["description"] for it in trials))

    def test_a_hang_shrinks_in_twenty_attempts(self):
        run = ("mutants", "monomino", "--engine", "mutant:hang", "--seed", 1, "--no-uniform")
        (whole,) = self.json(*run, "--no-shrink")["mutants"]
        (shrunk,) = self.json(*run, "--timeout", "200ms")["mutants"]
        self.assertLess(shrunk["size"], whole["size"])
        self.assertLessEqual(shrunk["shrink_runs"], 20)

    def test_the_figures_are_a_campaign_s(self):
        run = ("shark", "--engine", "mutant:fill-pass-limit", "--seed", 9)
        (trial,) = self.json("mutants", *run)["mutants"]
        (finding,) = self.json("fuzz", *run, exits=1)["findings"]
        self.assertEqual((trial["cases"], trial["input"]), (finding["case"] + 1, finding["input"]))
        self.assertIs(trial["uniform"]["caught"], True)

    def test_a_real_engine_is_refused(self):
        self.refused("must name a mutant", "mutants", "--engine", "bitboard")


class Survivor(CommandTest):
    program = TOY

    def test_a_survivor_fails_the_command(self):
        self.assertIn("1 of 1 mutant caught", self.lockstep("mutants").stdout)
        done = self.lockstep("mutants", "--cases", 100, exits=1, **fault("survivor"))
        self.assertRegex(done.stdout, r"off-by-one +over 100 .*SURVIVED")

    def test_a_game_with_nothing_to_prove_does_not_pass(self):
        self.refused("nothing to prove", "prove")
