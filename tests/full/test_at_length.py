"""The rest of what tests/cli tries: more seeds, larger spaces and slower tools."""
import test_blame
import test_generation
import test_prove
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
