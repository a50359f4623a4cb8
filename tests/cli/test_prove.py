"""Exhaustive comparison, and the shrinker measured against its shortest counterexamples."""
from harness import CommandTest, unless_sanitized


class Prove(CommandTest):
    def mutants_of(self, game):
        return next(it for it in self.json("list")["games"] if it["name"] == game)["mutants"]

    def refute(self, game, mutant):
        timeout = "500ms" if mutant == "hang" else "1m"
        engine = ("--engine", f"mutant:{mutant}", "--timeout", timeout)
        (proof,) = self.json("prove", game, *engine, exits=1)["proofs"]
        self.assertIs(proof["holds"], False)
        self.lockstep("replay", game, "-", *engine, stdin=proof["input"], exits=1)
        return int(proof["input"].split()[0])

    @unless_sanitized
    def test_every_monomino_engine_holds_in_every_state(self):
        counts = {"monomino": (16525, 181775), "monomino2": (8951, 98461)}
        proofs = self.json("prove", *counts)["proofs"]
        self.assertLessEqual({"bitboard-portable", "table"}, {it["engine"] for it in proofs})
        for it in proofs:
            self.assertEqual((it["states"], it["transitions"]), counts[it["game"]])
            self.assertEqual((it["holds"], it["cases"], it["input"]), (True, None, None))

    @unless_sanitized
    def test_the_shark_engine_holds_on_every_small_grid(self):
        (it,) = self.json("prove", "shark", "--engine", "bitboard")["proofs"]
        self.assertEqual((it["holds"], it["states"], it["cases"]), (True, None, 7 + 7**4 + 5**9))

    def test_wrong_answers_crashes_and_hangs_get_a_smallest_counterexample(self):
        for game, wrong, sizes in (("shark", "clockwise", [2, 2, 2]),
                                   ("monomino", "split-domino", [4, 3, 3])):
            self.assertEqual([self.refute(game, it) for it in (wrong, "crash", "hang")], sizes)

    @unless_sanitized
    def test_every_monomino_mutant_is_refuted_and_shrinks_to_within_one_block(self):
        for game in ("monomino", "monomino2"):
            near = []
            for mutant in self.mutants_of(game):
                with self.subTest(game=game, mutant=mutant):
                    shortest = self.refute(game, mutant)
                    if mutant == "hang":
                        continue
                    (trial,) = self.json("mutants", game, "--engine", f"mutant:{mutant}",
                                         "--seed", 1, "--seeds", 2, "--cases", 5000,
                                         "--timeout", "1m", "--no-uniform")["mutants"]
                    self.assertGreaterEqual(min(trial["sizes"]), shortest)
                    near += [size <= shortest + 1 for size in trial["sizes"]]
            self.assertGreaterEqual(sum(near), 0.9 * len(near))
