"""Whatever a body does to its process, a failure is seen and right code passes."""
import os
import pty
import re
import shutil
import signal
import subprocess
import xml.etree.ElementTree as xml

from harness import PATIENCE, PROGRAMS, SANITIZED, wait_until
from testing import PropertyTest, input_in

FEW = {"LOCKSTEP_CASES": "20"}
BAD = {"Exits": "exited with status 0", "RaisesSigterm": "signal 15", "RaisesSigint": "signal 2",
       "KeepsAMock": "Actual function call count", "AssertsThenCrashes": "said first",
       "NeedsItsEnvironment": "41 vs 41", "SurvivesADeathTest": "failed to die",
       "AfterAssumingInNoexcept": "41 vs 40"}


def edit(how):
    return {"env": os.environ | {"ODD": how}}


class UnrulyTest(PropertyTest):
    program = PROGRAMS / "unruly-properties"

    def fuzz(self, *words, cases=300, **options):
        return self.json("fuzz", *words, "--seed", 1, "--cases", cases, "--dir", "d", **options)


class Forked(UnrulyTest):
    earlier = ""
    odd = ""

    def test_each_failure_is_seen_and_shrunk(self):
        for name, cause in BAD.items():
            with self.subTest(name):
                self.fails(f"{self.earlier}Bad.{name}", cause, "int x = 41;", ODD=self.odd)

    def test_a_campaign_sees_them_too(self):
        findings = self.fuzz(*("Bad." + it for it in BAD), "--keep-going", cases=30, exits=1,
                             **edit(self.odd))["findings"]
        self.assertEqual({it["game"]: it["input"] for it in findings},
                         {"Bad." + it: "int x = 41;\n" for it in BAD})
        self.assertTrue((self.folder / "torn-down").exists())

    def test_a_failure_that_comes_once_or_late_is_not_lost(self):
        self.fails(self.earlier + "Bad.RaisesSigpipeOnce", "signal 13", ODD=self.odd)
        self.fails(self.earlier + "Bad.AssertsLate", "too late", ODD=self.odd)

    def test_endless_operations_are_timed_out(self):
        self.fails(self.earlier + "Endless.*", "did not finish", LOCKSTEP_TIMEOUT="100ms",
                   ODD=self.odd)

    def test_right_code_passes(self):
        self.gtest(self.earlier + "Good.*", "--gtest_output=xml:out.xml", exits=0, ODD=self.odd,
                   **FEW)
        self.assertEqual(xml.parse(self.folder / "out.xml").getroot().get("failures"), "0")
        self.gtest(self.earlier + "Good.Traps*", exits=0, ODD=self.odd)
        names = re.findall(r"(?m)^Good\.(?!DISABLED)\w+", self.lockstep("list").stdout)
        self.assertEqual(len(self.fuzz(*names, cases=10, **edit(self.odd))["segments"]), 8)


class Afresh(Forked):
    earlier = "Earlier.*:"
    odd = "pool"

    def test_a_thread_of_an_earlier_test_does_not_switch_containment_off(self):
        output = self.gtest("Earlier.*:Bad.Exits:Good.KnowsItsName", exits=1)
        self.assertEqual(input_in(output), ["int x = 41;"])
        self.assertIn("OK ] Good.KnowsItsName", output)

    def test_a_body_can_use_a_pool_that_started_before_main(self):
        self.assertIn("%  low", self.gtest("Pooled.Passes", exits=0, ODD="pool",
                                           GTEST_TOTAL_SHARDS="1", GTEST_SHARD_INDEX="0"))
        self.fails("Pooled.Fails", "60 vs 60", "std::vector<int> all = {30};", ODD="pool")
        self.fails("Pooled.Climbs", "fails at", "int x = 654321;", ODD="pool",
                   LOCKSTEP_CASES="20000")


class GoogleTest(UnrulyTest):
    def test_break_on_failure_stops_at_the_shrunk_failure(self):
        output = self.gtest("Bad.NeedsItsEnvironment", "--gtest_break_on_failure",
                            exits=-signal.SIGTRAP)
        self.assertEqual(input_in(output), ["int x = 41;"])
        self.assertNotIn("crashed", output)

    def test_a_disabled_property_runs_only_if_it_is_named(self):
        self.fuzz("Good.DISABLED_Fails", exits=1)
        shutil.rmtree(self.folder / "d")
        segments = self.fuzz("--timeout", "100ms", cases=1, exits=1, **edit("pool"))["segments"]
        self.assertEqual([it["game"] for it in segments if "Fails" in it["game"]], ["Pooled.Fails"])

    def test_an_environment_that_fails_ends_a_campaign(self):
        self.refused("no database", "fuzz", exits=3, **edit("no-database"))
        self.lockstep("list", **edit("no-database"))

    def test_reading_a_terminal_does_not_hang(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run(self.command("--gtest_filter=Good.Reads*"), stdin=theirs, cwd=self.folder,
                       capture_output=True, timeout=PATIENCE, check=True)

    def test_gen_does_not_run_the_body(self):
        self.assertIn("int x = ", self.lockstep("gen", "Bad.RaisesSigpipeOnce", "--seed", 1,
                                                "--count", 50).stdout)
        self.assertFalse((self.folder / "raised").exists())


class Findings(UnrulyTest):
    def test_an_intermittent_failure_is_measured_shrunk_and_not_called_fixed(self):
        it, = self.fuzz("Stored.OneRunInFive", exits=1)["findings"]
        self.assertEqual((it["status"], it["input"]),
                         ("open", "std::vector<int> list = {0, 0, 0, 0};\n"))
        self.assertLess(it["intermittent"]["failed"], it["intermittent"]["runs"] * 0.7)
        self.assertIn("intermittent: ", self.lockstep("report", "d", exits=1).stdout)
        for _ in range(8):
            self.assertEqual(self.fuzz(cases=1, exits=1)["findings"][0]["status"], "open")
        self.assertEqual(self.fuzz(**edit("mended"))["findings"][0]["status"], "fixed")

    def test_a_value_without_a_printer_is_never_taken_for_the_same(self):
        self.fuzz("Stored.WithoutAPrinter", exits=1)
        done = self.lockstep("fuzz", "--dir", "d", "--cases", 1, exits=1, **edit("domain"))
        self.assertIn("a value is not shown whole", done.stderr)

    def test_a_case_with_a_pointer_replays(self):
        it, = self.fuzz("Stored.WithAPointer", exits=1)["findings"]
        self.lockstep("replay", it["game"], it["path"], exits=1)
        self.assertEqual(self.fuzz(exits=1)["findings"][0]["status"], "open")

    def test_two_asserts_are_two_findings(self):
        findings = self.fuzz("Stored.TwoAsserts", "--keep-going", cases=60, exits=1)["findings"]
        self.assertEqual(sorted(re.search(r"!= (\d)", it["cause"])[1] + it["input"][-3]
                                for it in findings), ["33", "77"])

    def interrupted(self, *words):
        process = self.start(*words, env=os.environ | {"LOCKSTEP_TIMEOUT": "1h",
                                                       "LOCKSTEP_GUIDANCE": "off"})
        wait_until((self.folder / "stuck").exists, "shrinking to get stuck")
        for line in process.stderr:
            if "shrinking a failure of Stored.SlowToShrink" in line:
                break
        process.send_signal(signal.SIGINT)
        output = process.communicate()[0]
        sizes = output.split("list = {")[1].split("}")[0].count(",") + 1
        self.assertIn(sizes, range(30, 120))
        self.assertIn("shrinking was interrupted", output)
        return process.returncode

    def test_an_interrupted_campaign_keeps_what_shrinking_has_gained(self):
        self.assertEqual(self.interrupted("fuzz", "Stored.SlowToShrink", "--seed", 1, "--jobs", 1,
                                          "--timeout", "1h", "--no-guidance", "--dir", "d"),
                         128 + signal.SIGINT)
        self.assertLess(self.json("report", "d", exits=1)["findings"][0]["size"], 240)

    def test_an_interrupted_test_shows_it(self):
        self.assertEqual(self.interrupted("--gtest_filter=Stored.SlowToShrink"), -signal.SIGINT)


class Tools(PropertyTest):
    def use(self, name):
        self.program = PROGRAMS / name
        if not self.program.exists():
            self.skipTest("no such sanitizer here")

    def test_ubsan_is_heard_after_an_earlier_test(self):
        self.use("odd-properties-sanitized")
        for earlier in ("LeavesAThread", *["HitsTheSameLine"][SANITIZED:]):
            self.fails(f"Earlier.{earlier}:*Overflows", "integer overflow", "int x = 1073741824;")

    def test_leaks_are_seen_beside_another_thread(self):
        self.use("odd-properties-sanitized")
        self.fails("*AThread:*Leaks", "detected memory leaks", "unsigned x = 10;", **FEW)
        self.gtest("*AThread:*Passes", exits=0)

    def test_reports_from_two_functions_are_two_findings_shown_whole(self):
        self.use("odd-properties-sanitized")
        findings = self.json("fuzz", "Sanitized.UsesFreedMemoryInTwoPlaces", "--keep-going",
                             "--seed", 1, "--cases", 100, exits=1)["findings"]
        self.assertEqual({it["cause"] for it in findings},
                         {"heap-use-after-free, in first_of", "heap-use-after-free, in second_of"})
        self.assertRegex(findings[0]["message"], "(?s)freed by.*previously allocated by")
        self.assertEqual(sum(it["count"] for it in findings), 100)
        self.assertLess(len((self.folder / "reports").read_text()), 50)

    def test_tsan(self):
        self.use("racy-properties")
        if subprocess.run(self.command("--gtest_list_tests"), capture_output=True).returncode:
            self.skipTest("this ThreadSanitizer cannot start on this kernel")
        self.fails("Threads.Race", "data race", "int x = 5;", **FEW)
        self.gtest("Threads.DoNotRace", exits=0, **FEW)
