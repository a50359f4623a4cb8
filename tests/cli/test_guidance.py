"""Each kind of feedback finds, within a count of cases, what is missed without it."""
import json
import os
import pty
import resource
import shutil
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as xml

from campaigning import CampaignTest, snapshot, totals
from harness import PROGRAMS, SANITIZED, wait_until


def edit(how):
    return {"env": os.environ | {"ODD": how}}


class GuidedTest(CampaignTest):
    program = PROGRAMS / "guided"

    def run_cases(self, name, cases, *words, seed=1, jobs=1, **options):
        return self.fuzz(name, "--cases", cases, "--seed", seed, "--jobs", jobs, *words, **options)

    def needs_guidance(self, name, cases, *words, exits=1, **options):
        self.run_cases(name, cases, "--no-guidance", *words, **options)
        finding, = self.run_cases(name, cases, *words, exits=exits, **options)["findings"]
        self.assertEqual(finding["status"], "open")
        return finding

    def inputs(self, name, cases, *words, **options):
        result = self.run_cases(name, cases, "--keep-going", *words, exits=1, **options)
        return sorted(it["input"].strip() for it in result["findings"])

    def stored_cases(self, folder):
        return {tuple(case) for path in (self.folder / folder).glob("corpus/*.json")
                for case in json.loads(path.read_text())["cases"]}


class Feedback(GuidedTest):
    def test_comparisons(self):
        for name, value in (("AConstant", str(0x1badc0de5eedf00d)), ("ASwitch", str(0x74455874)),
                            ("ASum", "1000"), ("Memcmp", r'"\211PNG\r\n\032\n"'),
                            ("Strcmp", '"self-destruct"'), ("Digits", '"8675309"'),
                            ("AWord", "{0, 0, 0, 202, 254, 208, 13}"), ("ALibrary", '"co_await"'),
                            ("ALength", "{0, 0,"), ("AnAssumption", str(0x0123456789abcde0))):
            with self.subTest(name):
                self.assertIn(" = " + value, self.needs_guidance("Behind." + name, 8000)["input"])

    def test_operands_that_are_made_from_the_choices(self):
        for name in ("WideNumbers", "ANumberAsBytes", "Memmem", "Reversed", "Scrambled",
                     "FromAnAlphabet"):
            with self.subTest(name):
                # A sanitizer's own comparisons take their share of the edits.
                self.needs_guidance("Recoded." + name, 80_000 if SANITIZED else 20_000)

    def test_coming_closer(self):
        self.assertIn('"shutdown"', self.needs_guidance("Behind.ATable", 40_000)["input"])
        self.assertIn(str(0x13572468 * pow(2654435761, -1, 2**32) % 2**32),
                      self.needs_guidance("Behind.AProduct", 100_000)["input"])

    def test_a_set_grows_by_runs(self):
        def is_dense(seed, *words):
            segment, = self.run_cases("Behind.ADenseSet", 5000, *words, seed=seed)["segments"]
            return "dense" in segment["labels"]
        self.assertTrue(any(is_dense(it) for it in range(8)))
        self.assertFalse(any(is_dense(it, "--no-guidance") for it in range(8)))

    def test_a_comparison_that_is_first_reached_after_a_lull(self):
        for seed in range(4):
            segment, = self.run_cases("Behind.ALull", 40_100, seed=seed)["segments"]
            self.assertIn("past it", segment["labels"])

    def test_comparisons_of_reals(self):
        if "AReal" not in self.lockstep("list").stdout:
            self.skipTest("this compiler reports none")
        self.assertIn(" = 1234.567", self.needs_guidance("Behind.AReal", 8000)["input"])

    def test_edges(self):
        finding = self.needs_guidance("Behind.Edges", 100_000)
        self.assertIn("{3, 10, 1, 8, 15, 6, 13, 4}", finding["input"])
        self.lockstep("replay", "Behind.Edges", finding["path"], exits=1)

    def test_mutated_cases_stay_in_their_domain(self):
        self.assertGreater(self.run_cases("Sound.InItsDomain", 20_000)["guidance"][0]["corpus"], 0)

    def test_drawing_and_showing_are_no_coverage(self):
        learnt, = self.run_cases("Sound.OnlyDrawing", 2000)["guidance"]
        first, = self.run_cases("Sound.OnlyDrawing", 1)["guidance"]
        self.assertEqual(learnt["edges"], first["edges"])
        # The body's own, which sanitizers add branches to.
        self.assertLessEqual(learnt["edges"], 7 if SANITIZED else 5)
        self.assertEqual(learnt["corpus"], 1)

    def test_a_googletest_run_is_guided(self):
        run = ("--gtest_filter=Behind.Memcmp", "--gtest_output=xml:out.xml")
        usual = {name: value for name, value in os.environ.items() if name != "LOCKSTEP_CASES"}
        self.assertIn("LOCKSTEP_REGRESSION(Behind, Memcmp",
                      self.lockstep(*run, exits=1, env=usual).stdout)
        self.lockstep(*run, env=usual | {"LOCKSTEP_GUIDANCE": "off"})
        wrong = self.lockstep(*run, exits=1, env=usual | {"LOCKSTEP_GUIDANCE": "0"})
        self.assertIn("expected on or off", wrong.stdout)

    def test_one_job_and_one_seed_repeat_exactly(self):
        def run(folder, **options):
            result = self.run_cases("Sound.UntilEdited", 60_000, "--dir", folder, **options)
            return totals(result), self.stored_cases(folder)
        self.assertEqual(run("a"), run("b"))
        self.assertNotEqual(run("c", seed=2), run("d"))


class Targets(GuidedTest):
    program = PROGRAMS / "odd-properties"

    def test_a_target_climbs_without_instrumentation(self):
        self.assertIn("drawn = {", self.needs_guidance("Climbs.ToAPeak", 20_000)["input"])

    def test_the_highest_score_is_reported(self):
        learnt, = self.run_cases("Climbs.Safely", 20_000)["guidance"]
        self.assertEqual((learnt["edges"], list(learnt["scores"].values())), (0, [0]))
        self.assertRegex(self.lockstep("--gtest_filter=Climbs.Safely").stdout,
                         r"the highest score at bodies.cpp:\d+ was ")

    def test_looking_for_one_costs_a_failing_property_no_runs(self):
        runs = []
        for guidance in "on", "off":
            # With the usual timeout, a busy machine would cut its explanation short.
            settings = {"LOCKSTEP_GUIDANCE": guidance, "LOCKSTEP_TIMEOUT": "1m"}
            self.lockstep("--gtest_filter=Counted.Crashes", exits=1, env=os.environ | settings)
            runs.append(len((self.folder / "runs").read_text()))
            (self.folder / "runs").unlink()
        self.assertLessEqual(*runs)

    def test_a_property_without_one_stays_unguided(self):
        self.assertEqual(self.run_cases("Passes.WithLabels", 500)["guidance"], [])


class Games(GuidedTest):
    program = PROGRAMS / "guided-game"

    def test_a_game_is_guided_and_shrunk(self):
        finding = self.needs_guidance("sum", 20_000, "--engine", "mutant:pair")
        self.assertEqual(finding["input"], "271828182\n314159265\n")

    def test_a_game_s_target(self):
        finding = self.needs_guidance("sum", 50_000, exits=3, **edit("target"))
        self.assertEqual(finding["property"], "small")

    @unittest.skipUnless((PROGRAMS / "guided-game-bench").exists(), "no Google Benchmark")
    def test_a_benchmark_says_that_it_is_instrumented(self):
        self.program = PROGRAMS / "guided-game-bench"
        done = self.lockstep("--benchmark_min_time=0.001", "--benchmark_repetitions=1")
        self.assertIn("lockstep_instrument()", done.stderr)


class DistinctBugs(GuidedTest):
    def test_three_bugs_in_one_function(self):
        expected = [f"unsigned int argument_1 = {it};" for it in (41, 5000, 987654320)]
        for seed in (1, 2, 3):
            self.assertEqual(self.inputs("Bugs.Three", 30_000, "--dir", seed, seed=seed), expected)
        # A later run knows them again, and says which are left.
        self.assertEqual(self.inputs("Bugs.Three", 60_000, "--dir", 1), expected)
        mended = self.run_cases("Bugs.Three", 70_000, "--dir", 1, exits=1, **edit("mended"))
        self.assertEqual(sorted(it["status"] for it in mended["findings"]),
                         ["fixed", "fixed", "open"])

    def test_shards_agree_on_them(self):
        for shard in (0, 1):
            self.inputs("Bugs.Three", 60_000, "--shard", f"{shard}/2", "--dir", shard)
        self.assertEqual(len(self.json("report", 0, 1, exits=1)["findings"]), 3)

    def test_one_bug_on_many_paths_is_one_finding(self):
        for seed in (1, 2, 3):
            self.assertEqual(self.inputs("Bugs.One", 20_000, seed=seed),
                             ["unsigned int argument_1 = 256;"])

    def test_a_bug_with_no_edge_hides_none_that_has_one(self):
        self.assertEqual(self.inputs("Bugs.Two", 30_000),
                         [f"unsigned int argument_1 = {it};" for it in (256, 0x1badf00d)])

    def test_a_known_crash_is_avoided(self):
        result = self.run_cases("Bugs.BesideACrash", 20_000, "--keep-going", exits=1)
        counts = {it["property"]: it["count"] for it in result["findings"]}
        self.assertEqual(set(counts), {"crash", "assertion"})
        self.assertLess(counts["crash"], 100)

    def test_by_the_operation_without_instrumentation(self):
        self.program = PROGRAMS / "odd-properties"
        self.assertEqual(self.inputs("Operations.InTwoPlaces", 3000),
                         ["add(7);  // <- goes wrong", "subtract(100);  // <- goes wrong"])


class Corpus(GuidedTest):
    name = "Sound.UntilEdited"

    def learn(self, folder, *words, **options):
        return self.run_cases(self.name, 200_000, "--dir", folder, *words, **options)["guidance"][0]

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="lockstep-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.learnt = os.path.join(scratch.name, "d")

    def copy_a_campaign(self):
        """Gives the folder d a corpus, which is learnt once for all of these tests."""
        if not os.path.exists(self.learnt):
            self.learn(self.learnt)
        shutil.copytree(self.learnt, self.folder / "d")

    def test_a_later_run_starts_from_it(self):
        learnt = self.learn("d", jobs=2)
        self.assertEqual(len(self.stored_cases("d")), learnt["corpus"])
        # How two workers take turns moves its size by a tenth.
        self.assertLess(learnt["corpus"], 4 * learnt["edges"])
        before = self.stored_cases("d")
        finding, = self.run_cases(self.name, 1, "--dir", "d", exits=1, **edit("broken"))["findings"]
        self.assertTrue(finding["corpus"])
        self.assertEqual(self.stored_cases("d"), before)

    def test_a_broken_build_takes_nothing_from_it(self):
        self.copy_a_campaign()
        before = self.stored_cases("d")
        self.run_cases(self.name, 200_100, "--dir", "d", "--keep-going", exits=1, **edit("ruined"))
        self.assertEqual(self.stored_cases("d"), before)

    def test_another_campaign_starts_from_it(self):
        self.copy_a_campaign()
        before = snapshot(self.folder / "d")
        self.run_cases(self.name, 300, **edit("broken"))
        self.run_cases(self.name, 300, "--corpus", "d", "--corpus", "d", exits=1, **edit("broken"))
        self.assertEqual(snapshot(self.folder / "d"), before)
        self.assertIn("--corpus has no cases",
                      self.run_cases("Sound.OnlyDrawing", 10, "--corpus", "d")["warnings"][0])
        self.refused("not the folder of a guided campaign", "fuzz", "--corpus", "none")

    def test_choices_that_no_longer_fit_do_no_harm(self):
        self.copy_a_campaign()
        result = self.run_cases(self.name, 200_500, "--dir", "d", **edit("domain"))
        self.assertEqual((result["findings"], result["cases"]), ([], 200_500))

    def test_a_report_has_the_union(self):
        shards = [self.learn(str(it), "--shard", f"{it}/2") for it in (0, 1)]
        union, = self.json("report", 0, 1, "--html", "page.html")["guidance"]
        self.assertEqual(union["corpus"], len(self.stored_cases("0") | self.stored_cases("1")))
        self.assertGreater(union["corpus"], max(it["corpus"] for it in shards))
        self.assertGreaterEqual(union["edges"], max(it["edges"] for it in shards))
        self.assertIn("Edges of the best shard", (self.folder / "page.html").read_text())
        self.assertRegex(self.lockstep("report", 0, 1).stdout, r"edges +corpus +last new\n.* ago\n")

    def test_without_guidance_it_is_left_alone(self):
        self.copy_a_campaign()
        before = snapshot(self.folder / "d/corpus")
        done = self.lockstep("fuzz", "--dir", "d", "--cases", 100, "--no-guidance")
        self.assertIn("guidance is now off, so a new segment begins", done.stderr)
        self.assertEqual(snapshot(self.folder / "d/corpus"), before)

    def test_a_damaged_file_is_refused(self):
        self.copy_a_campaign()
        path, = self.folder.glob("d/corpus/*.json")
        path.write_text(path.read_text()[:-40])
        self.refused(path.name + " is damaged", "fuzz", "--dir", "d")

    def test_a_full_disk_and_a_kill_leave_it_whole(self):
        for how in ("disk", "kill"):
            process = self.start("fuzz", self.name, "--dir", how, "--time", "1h")
            wait_until(lambda: self.stored_cases(how), "a corpus to be saved")
            if how == "disk":
                resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10, 10))
            else:
                process.kill()
            process.communicate()
            saved, = self.json("report", how)["guidance"]
            resumed, = self.fuzz(self.name, "--dir", how, "--cases", 1)["guidance"]
            self.assertEqual(resumed["edges"], saved["edges"])

    def test_the_progress_line_says_what_is_being_learnt(self):
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as screen:
            subprocess.run(self.command("fuzz", self.name, "--time", "500ms"), cwd=self.folder,
                           check=True, stdout=subprocess.DEVNULL, stderr=theirs,
                           env={"TERM": "xterm"})
            self.assertRegex(screen.read(65536), rb"\d+ edges  corpus \d+  new .* ago")
        os.close(theirs)


class Junit(GuidedTest):
    def verdicts(self):
        suite = xml.parse(self.folder / "out.xml").find("testsuite")
        cases = {it.get("classname"): it for it in suite.iter("testcase")}
        self.assertEqual(int(suite.get("tests")), len(cases))
        return suite, cases

    def test_findings_fail_and_the_rest_pass(self):
        self.fuzz("Behind.Memcmp", "Sound.OnlyDrawing", "--cases", 2000, "--keep-going",
                  "--dir", "d", "--junit", "out.xml", exits=1)
        suite, cases = self.verdicts()
        self.assertEqual((suite.get("failures"), suite.get("errors")), ("1", "0"))
        self.assertIn(r'"\211PNG', cases["Behind.Memcmp"].findtext("failure"))
        self.assertEqual(list(cases["Sound.OnlyDrawing"]), [])
        written = (self.folder / "out.xml").read_text()
        self.lockstep("report", "d", "--junit", "out.xml", exits=1)
        self.assertEqual((self.folder / "out.xml").read_text().count("<failure"), 1, written)

    def test_a_breakdown_is_an_error(self):
        self.program = PROGRAMS / "odd-properties"
        self.lockstep("fuzz", "Rejects.NearlyAll", "--cases", 2000, "--junit", "out.xml", exits=3)
        self.assertIn("rejected", self.verdicts()[1]["lockstep"].find("error").get("message"))
