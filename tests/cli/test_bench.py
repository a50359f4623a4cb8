"""lockstep-bench. Nothing here depends on how long anything takes."""
import json
import math
import re
import unittest
from xml.etree import ElementTree

from harness import PROGRAMS, CommandTest

BENCH = PROGRAMS / "lockstep-bench"
# One pass over each workload. A single repetition has no spread, so its noise is known.
ONCE = ("--benchmark_min_time=0", "--benchmark_repetitions=1")
SMALL = "--benchmark_filter=shark/bitboard-portable/5-mixed"
SVG = "{http://www.w3.org/2000/svg}"


@unittest.skipUnless(BENCH.exists(), "built without LOCKSTEP_BUILD_BENCH")
class BenchTest(CommandTest):
    program = BENCH

    def saved(self, *words):
        """Returns the printed table and the saved results."""
        done = self.lockstep("--json", "run.json", *words)
        return done.stdout, json.loads((self.folder / "run.json").read_text(encoding="utf-8"))


class Reports(BenchTest):
    def test_lists_the_documented_workloads(self):
        names = self.lockstep("--benchmark_list_tests").stdout.split()
        for engine in ("oracle", "bitboard", "bitboard-portable"):
            for mix in ("20-mixed", "20-sparse", "20-dense", "20-plain", "8-mixed", "5-mixed"):
                self.assertIn(f"shark/{engine}/{mix}", names)
            self.assertIn(f"monomino/{engine}/uniform", names)
            self.assertIn(f"monomino2/{engine}/uniform", names)
        self.assertIn("monomino/table/uniform", names)
        self.assertNotIn("mutant", " ".join(names))

    def test_table_and_json_give_each_engine_against_the_oracle(self):
        table, run = self.saved(*ONCE, SMALL)
        oracle, engine = run["results"]
        self.assertEqual([oracle["name"], engine["name"]],
                         ["shark/oracle/5-mixed", "shark/bitboard-portable/5-mixed"])
        self.assertAlmostEqual(engine["ratio"],
                               oracle["nanoseconds_per_item"] / engine["nanoseconds_per_item"])
        self.assertAlmostEqual(engine["items_per_second"] * engine["nanoseconds_per_item"] / 1e9, 1)
        self.assertIn(run["cpu"], table)
        self.assertRegex(table, r"bitboard is bitboard-\w+")
        shown = re.search(r"shark 5-mixed .*±0%.* ([\d.]+)× +±0%", table)
        self.assertAlmostEqual(float(shown[1]), engine["ratio"], delta=engine["ratio"] / 100 + 0.01)

    def test_repetitions_are_counted(self):
        table, run = self.saved(ONCE[0], "--benchmark_repetitions", "3", SMALL)
        self.assertEqual(run["repetitions"], 3)
        self.assertEqual(len(run["results"]), 2)
        self.assertIn("median of 3 interleaved repetitions", table)

    def test_a_family_of_workloads_has_a_geometric_mean(self):
        table, run = self.saved(*ONCE, "--benchmark_filter=portable/20-(dense|plain)")
        mean = math.sqrt(math.prod(row["ratio"] for row in run["results"]))
        shown = re.search(r"shark 20-\* mean +([\d.]+)×", table)
        self.assertAlmostEqual(float(shown[1]), mean, delta=mean / 100 + 0.01)

    def test_chart_has_ratios_and_time_against_n(self):
        self.lockstep(*ONCE, "--svg=chart.svg", "--benchmark_filter=portable/(5-mixed|size:[24]$)")
        chart = ElementTree.parse(self.folder / "chart.svg")
        labels = [text.text for text in chart.iter(SVG + "text")]
        for label in ("shark 5-mixed", "bitboard-portable", "shark: time for each item against N"):
            self.assertIn(label, labels)
        curves = [curve.get("points").split() for curve in chart.iter(SVG + "polyline")]
        self.assertEqual([len(points) for points in curves], [2] * 4)
        self.assertRegex("\n".join(labels), "shark: bitboard-portable wins")

    def test_google_benchmark_can_report_for_itself(self):
        done = self.lockstep(ONCE[0], "--benchmark_format=json",
                             "--benchmark_filter=shark/bitboard/5-mixed")
        [run] = json.loads(done.stdout)["benchmarks"]
        self.assertEqual(run["name"], "shark/bitboard/5-mixed")
        self.assertIn("items_per_second", run)


class Comparisons(BenchTest):
    def doctored(self, **changes):
        _, run = self.saved(*ONCE, SMALL)
        run["results"][1].update(changes)
        return self.write("saved.json", json.dumps(run))

    def test_a_lower_ratio_is_a_slowdown(self):
        done = self.lockstep(*ONCE, SMALL, "--compare", self.doctored(ratio=1e9), exits=1)
        self.assertRegex(done.stdout, r"shark/bitboard-portable/5-mixed .* SLOWER")
        self.assertIn("1 of 1 benchmark slowed down", done.stdout)

    def test_a_higher_ratio_passes(self):
        done = self.lockstep(*ONCE, SMALL, "--compare", self.doctored(ratio=1e-9))
        self.assertRegex(done.stdout, r"shark/bitboard-portable/5-mixed .* faster")

    def test_a_change_within_the_noise_passes(self):
        done = self.lockstep(*ONCE, SMALL, "--compare", self.doctored(ratio=1e9, spread=1e18))
        self.assertIn("0 of 1 benchmark slowed down", done.stdout)

    def test_times_are_not_compared(self):
        self.lockstep(*ONCE, SMALL, "--compare",
                      self.doctored(ratio=1e-9, nanoseconds_per_item=1e-9))

    def test_nothing_in_common_is_refused(self):
        self.refused("in common", *ONCE, SMALL, "--compare", self.doctored(workload="other"))

    def test_a_damaged_file_is_refused(self):
        self.refused("impossible ratio", *ONCE, SMALL, "--compare", self.doctored(ratio=0))
        for text in ("", "[1", "{}", "[]", b"\xff\x00"):
            self.refused("expected results saved by --json", "--compare", self.write("bad", text))
        self.refused("missing.json", "--compare", "missing.json")


class Usage(BenchTest):
    def test_help_names_the_options(self):
        text = self.lockstep("--help").stdout
        for option in ("--json", "--svg", "--compare", "--benchmark_filter"):
            self.assertIn(option, text)

    def test_a_name_in_brackets_is_one_name(self):
        self.lockstep(ONCE[0], SMALL, "--json=[b,c]", "--benchmark_repetitions", 2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["[b,c]"])
        self.assertEqual(json.loads((self.folder / "[b,c]").read_bytes())["repetitions"], 2)

    def test_the_library_repeats_for_its_own_report(self):
        done = self.lockstep(ONCE[0], SMALL, "--benchmark_repetitions=2", "--v=0",
                             "--benchmark_format=json")
        self.assertEqual(json.loads(done.stdout)["benchmarks"][0]["repetitions"], 2)

    def test_bad_usage_is_refused(self):
        for cause, *words in (
            ("unknown option", "--fast"),
            ("FILE missing", "--json"),
            ("received 2", "--json", "a", "--json", "b"),
            ("needs a value", "--json", "--svg", "chart.svg"),
            ("unexpected argument", "shark"),
            ("No such file", "--svg", "absent/chart.svg"),
            ("Is a directory", "--json", "."),
            ("no benchmark matches", "--benchmark_filter=chess"),
            ("regular expression", "--benchmark_filter=("),
            ("--benchmark_repetitions", "--benchmark_repetitions=0"),
            ("a number of seconds", "--benchmark_min_time=soon"),
            ("unknown option", "--benchmark_speed=9"),
            ("bad value", "--benchmark_format=xml"),
            ("need the table", "--benchmark_format=json", "--json", "run.json"),
        ):
            with self.subTest(words):
                self.refused(cause, *words)

    def test_a_time_is_taken_with_or_without_its_unit_and_no_warning(self):
        for time in ("0.001", "0.001s"):
            done = self.lockstep(SMALL, f"--benchmark_min_time={time}", ONCE[1])
            self.assertNotIn("benchmark_min_time", done.stderr)

    def test_a_report_that_cannot_be_written_is_no_slowdown(self):
        for file, cause in [("absent/run.json", "No such file"), (".", "Is a directory"),
                            ("/dev/full", "No space left")]:
            with self.subTest(file):
                done = self.lockstep(*ONCE, SMALL, f"--benchmark_out={file}", exits=3)
                self.assertIn(f"cannot write {file}: {cause}", done.stderr)
        self.lockstep(*ONCE, SMALL, "--benchmark_out=run.json")
        self.assertTrue(json.loads((self.folder / "run.json").read_text())["benchmarks"])


class WrongEngine(BenchTest):
    program = PROGRAMS / "lockstep-bench-wrong-engine"

    def test_is_left_out_and_the_rest_are_timed(self):
        for words in (("--json", "run.json"), ("--benchmark_out=run.json",)):
            done = self.lockstep(*ONCE, *words, exits=1)
            self.assertIn("doubling/six-bits/large differs from the oracle", done.stderr)
            saved = (self.folder / "run.json").read_text()
            self.assertEqual(("shift/large" in saved, "six-bits/large" in saved), (True, False))

    def test_help_names_the_program_s_own_engine(self):
        self.assertIn("--benchmark_filter=/shift/\n", self.lockstep("--help").stdout)

    def test_what_is_right_can_still_be_timed(self):
        _, run = self.saved(*ONCE, "--benchmark_filter=small")
        self.assertEqual([row["engine"] for row in run["results"]], ["oracle", "shift", "six-bits"])
