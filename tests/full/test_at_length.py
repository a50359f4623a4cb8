"""The rest of what tests/cli tries: more seeds, larger spaces and slower tools."""
import test_blame
import test_check_generators
import test_check_setters
import test_containment
import test_generation
import test_prove
import test_shrinking_choices
import test_threads
from checking import require
from harness import PROGRAMS
from test_check_helpers import WRONG, ProblemTest
from test_guidance import GuidedTest
from test_proofs import FiniteTest


class Sequences(test_blame.Sequences):
    seeds = range(40)


class Generation(test_generation.Generation):
    seeds = range(5)


class WithoutAShrinker(test_shrinking_choices.WithoutAShrinker):
    seeds = range(3)


class Threads(test_threads.Threads):
    symbolizes = True


class Prove(test_prove.Prove):
    counts = {"monomino": (16525, 181775)}

    def test_the_shark_engine_holds_on_every_small_grid(self):
        (it,) = self.json("prove", "shark", "--engine", "bitboard")["proofs"]
        self.assertEqual((it["holds"], it["states"], it["cases"]), (True, None, 7 + 7**4 + 5**9))


class Example(FiniteTest):
    program = PROGRAMS / "proofs"

    def test_a_proof_finds_the_one_float_that_its_tests_miss(self):
        self.assertIn("0.49999997f", self.prove("Planted.Round", exits=1)["input"])


class Feedback(GuidedTest):
    def test_a_case_with_more_choices_than_can_be_recorded(self):
        finding, = self.run_cases("Bugs.AfterMillionsOfDraws", 200, "--timeout", "1m",
                                  exits=1)["findings"]
        self.assertEqual(finding["status"], "open")


class Generators(ProblemTest):
    def test_pypy(self):
        require("pypy3")
        self.write("gen.py", "import random; print(1); print(random.randint(-99, 99))")
        words = self.words(WRONG, "--generator", "pypy3 gen.py", generator="", shrinks=True)
        self.assertEqual(self.check("wrong-answer", *words)["input"], "1\n-1\n")


class Draws(test_check_generators.DrawTest):
    def test_a_loop_that_waits_for_a_new_value_ends(self):
        result = self.run_on("import random\nseen = set()\nwhile len(seen) < 4:\n"
                             "    seen.add(random.randint(1, 50))\nprint(*sorted(seen))", "1")
        self.assertEqual(result["input"], "1 2 3 4\n")


class BeyondTheGenerator(test_check_setters.BeyondTheGenerator):
    def test_a_limit_that_the_validator_leaves_out_is_not_looked_for(self):
        self.check("pass", *self.words("read x; echo $((x % 1000))", most="$x"))


class Tools(test_containment.Tools):
    def test_a_known_report_counts_in_the_digest_as_a_new_one_does(self):
        self.use("odd-properties-sanitized")
        run = ("fuzz", "Sanitized.FastSideReadsPast", "--keep-going", "--seed", 1, "--cases", 30)
        whole = self.json(*run, exits=1)
        for shard in "01":
            self.lockstep(*run, "--shard", shard + "/2", "--dir", shard, exits=1)
        parts = self.json("report", "0", "1", exits=1)
        self.assertEqual((parts["cases"], parts["digest"]), (30, whole["digest"]))
        finding, = whole["findings"]
        self.assertGreater(finding["count"], 5)
