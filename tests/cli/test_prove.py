"""Exhaustive comparison of the games."""
from harness import CommandTest, unless_sanitized


class ProveTest(CommandTest):
    def refute(self, game, mutant):
        timeout = "500ms" if mutant == "hang" else "1m"
        engine = ("--engine", f"mutant:{mutant}", "--timeout", timeout)
        (proof,) = self.json("prove", game, *engine, exits=1)["proofs"]
        self.assertIs(proof["holds"], False)
        self.lockstep("replay", game, "-", *engine, stdin=proof["input"], exits=1)
        return int(proof["input"].split()[0])


class Prove(ProveTest):
    counts = {"monomino2": (8951, 98461)}

    @unless_sanitized
    def test_every_monomino_engine_holds_in_every_state(self):
        proofs = self.json("prove", *self.counts)["proofs"]
        self.assertLessEqual({"bitboard-portable", "table"}, {it["engine"] for it in proofs})
        for it in proofs:
            self.assertEqual((it["states"], it["transitions"]), self.counts[it["game"]])
            self.assertEqual((it["holds"], it["cases"], it["input"]), (True, None, None))

    def test_wrong_answers_crashes_and_hangs_get_a_smallest_counterexample(self):
        for game, wrong, sizes in (("shark", "clockwise", [2, 2, 2]),
                                   ("monomino", "split-domino", [4, 3, 3])):
            self.assertEqual([self.refute(game, it) for it in (wrong, "crash", "hang")], sizes)
