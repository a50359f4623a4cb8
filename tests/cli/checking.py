"""What the tests of `check` have in common."""
import json
import shutil
import unittest

from harness import LOCKSTEP, CommandTest

ONE_CELL = "1 1\n1\n"  # a shark grid whose answer is 0
EXIT_CODES = {"pass": 0, "compile-error": 2, "inconclusive": 3}


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            raise unittest.SkipTest(f"{tool} is not installed")


def mutant(game, name):
    """The words that make `check` run a mutant as an outside program."""
    return ["--", LOCKSTEP, "solve", game, "--engine", f"mutant:{name}"]


class CheckTest(CommandTest):
    def explain(self, *words, exits=1, seed=1, **options):
        return self.lockstep("check", "--seed", seed, *words, exits=exits, **options)

    def check(self, verdict, *words, **options):
        """Checks the verdict and its exit code, and returns the JSON result."""
        done = self.explain("--json", *words, exits=EXIT_CODES.get(verdict, 1), **options)
        result = json.loads(done.stdout)
        self.assertEqual(result["verdict"], verdict, result)
        return result
