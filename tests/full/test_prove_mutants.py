"""The shrinker, measured against the shortest counterexamples that a proof finds."""
from test_prove import ProveTest


class Mutants(ProveTest):
    def mutants_of(self, game):
        return next(it for it in self.json("list")["games"] if it["name"] == game)["mutants"]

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
