"""`check` against every mutant and planted bug. It prints the figures in docs/performance.md."""
import shutil
import statistics

from checking import CheckTest, mutant, require
from solutions import BUGS, NEAR_VARIANTS, RARE_ENDINGS, SOLUTIONS

TOOLS = {"c": "gcc", "cpp": "g++", "py": "python3", "java": "javac", "js": "node", "rs": "rustc"}
# These cannot show on a small grid.
LARGE_ONLY = {"small-table", "lost-carry", "mask-at-20"}
DEATHS = {"crash": "crash", "hang": "timeout"}


def report(what, cases):
    print(f"\n{len(cases)} {what}: caught after a median of {statistics.median(cases):g} inputs, "
          f"{sum(count <= 400 for count in cases)} within 400, the last after {max(cases)}")


class CatchTest(CheckTest):
    def test_every_mutant_is_caught_shrunk_and_named(self):
        cases = []
        for game in self.json("list")["games"]:
            for name in game["mutants"]:
                with self.subTest(game=game["name"], mutant=name):
                    cases.append(self.catch_mutant(game["name"], name))
        report("mutants", cases)
        self.assertLessEqual(statistics.quantiles(cases, n=10)[-1], 200)

    def catch_mutant(self, game, name):
        result = self.check(DEATHS.get(name, "wrong-answer"), game, "--cases", 2000, "--dir", name,
                            "--shrink-runs", 10 if name == "hang" else 300, *mutant(game, name))
        self.assertEqual(result["mutants"], [] if name in DEATHS else [name])
        if name not in LARGE_ONLY:
            self.assertLessEqual(result["size"], 4 if game == "shark" else 8)
        return result["cases"]

    def test_every_planted_bug_is_caught(self):
        cases = []
        for name, bug in BUGS.items():
            with self.subTest(name):
                require(TOOLS[bug.source.split(".")[1]])
                sanitizers = [] if "undefined-behaviour" in bug.verdicts else ["--no-sanitize"]
                result = self.json("check", bug.game, bug.write(self.folder), "--seed", 1, "--dir",
                                   name, "--cases", 300, "--shrink-time", "1s", *sanitizers,
                                   exits=1)
                self.assertIn(result["verdict"], bug.verdicts)
                undefined = result["verdict"] == "undefined-behaviour"
                cases.append(result["sanitized_cases" if undefined else "cases"])
        report("planted bugs", cases)

    def with_five_seeds(self, bug, *options):
        require("g++")
        source = bug.write(self.folder)
        for seed in range(1, 6):
            shutil.rmtree(self.folder / "lockstep-failures", ignore_errors=True)
            yield self.check("wrong-answer", bug.game, source, "--cases", 1000, "--no-sanitize",
                             *options, seed=seed)

    def test_every_rare_ending_is_caught(self):
        cases = [result["cases"] for bug in RARE_ENDINGS.values()
                 for result in self.with_five_seeds(bug, "--shrink-runs", 0)]
        report("searches for a rare ending", cases)
        self.assertLessEqual(statistics.quantiles(cases, n=10)[-1], 400)

    def test_a_rare_mistake_is_found_and_not_named_after_one_that_it_resembles(self):
        for bug, seed in [(RARE_ENDINGS["misses-bottom-right"], 5), (BUGS["partner-by-type"], 2)]:
            with self.subTest(bug.wrong):
                require("g++")
                result = self.check("wrong-answer", bug.game, bug.write(self.folder), "--cases",
                                    400, "--no-sanitize", "--shrink-runs", 300, seed=seed)
                self.assertIsNone(result["diagnosis"])

    def test_a_near_variant_gets_the_right_name_or_none(self):
        named = []
        for bug, name in NEAR_VARIANTS.values():
            for result in self.with_five_seeds(bug, "--shrink-runs", 300):
                self.assertIn(result["mutants"], ([], [name]))
                named.append(bool(result["mutants"]))
        print(f"\nnear-variants: named in {sum(named)} of {len(named)} checks")
        self.assertGreater(sum(named), len(named) / 2)

    def test_no_correct_solution_is_accused(self):
        for source in sorted([*SOLUTIONS.glob("monomino*"), *SOLUTIONS.glob("shark*")]):
            with self.subTest(source.name):
                require(TOOLS[source.suffix[1:]])
                self.check("pass", source.stem, source, "--cases", 40, "--jobs", 4)
