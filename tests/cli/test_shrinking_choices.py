"""A game without a shrinker gets small, legal inputs from edits of its generator's choices."""
import os

from campaigning import CampaignTest
from harness import PROGRAMS

SMALLEST = "2 90 90\n"


def shaped(shape):
    return {"env": os.environ | {"ODD_SHAPE": shape}}


class WithoutAShrinker(CampaignTest):
    program = PROGRAMS / "odd"
    seeds = range(1)

    def finding(self, shape, *words, seed=1):
        return self.only_finding("--seed", seed, "--cases", 200, *words, **shaped(shape))

    def test_a_count_and_then_that_many_values(self):
        for shape in ("list", "long", "crashing"):
            for seed in self.seeds:
                self.assertEqual(self.finding(shape, seed=seed)["input"], SMALLEST, shape)

    def test_a_side_and_then_a_square(self):
        for seed in self.seeds:
            count, *values = self.finding("square", seed=seed)["input"].split()
            self.assertEqual((count, sorted(values)), ("4", ["1", "1", "90", "90"]))

    def test_a_hang(self):
        self.assertEqual(self.finding("hanging", "--timeout", "50ms")["input"], SMALLEST)

    def test_simpler_choices_never_give_a_larger_case(self):
        finding = self.finding("backwards", "--dir", "c")
        original = next(self.folder.glob("c/findings/*/original.txt")).read_text()
        self.assertLessEqual(finding["size"], int(original.split()[0]))

    def test_a_generator_that_crashes_on_edited_choices_is_named(self):
        finding = self.finding("fragile")
        self.assertEqual(finding["input"], SMALLEST)
        self.assertIn('the generator "values" crashed', finding["warnings"][0])

    def test_they_finish_what_a_game_s_own_shrinker_leaves(self):
        self.assertEqual(self.finding("half-shrunk")["input"], SMALLEST)

    def test_a_file_has_no_choices(self):
        case = self.write("case.in", "3 95 7 91")
        for shape, shrunk in (("list", "3 95 7 91\n"), ("half-shrunk", "2 95 91\n")):
            finding, = self.json("replay", "counted", case, "--shrink", exits=1,
                                 **shaped(shape))["findings"]
            self.assertEqual(finding["input"], shrunk)

    def test_check_shrinks_an_outside_program_s_input_too(self):
        wrong = "{ for (i = 2; i <= NF; ++i) if ($i >= 90) ++n; print (n >= 2) }"
        result = self.json("check", "counted", "--seed", 1, "--cases", 200, "--shrink-runs", 500,
                           "--", "awk", wrong, exits=1, **shaped("list"))
        self.assertEqual(result["input"], SMALLEST)
