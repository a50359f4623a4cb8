"""Controlled threads: each classic bug is found, and no right version is accused."""
import os
import re
import unittest

from harness import PROGRAMS, CommandTest

THREADED = os.environ.get("LOCKSTEP_THREADED", PROGRAMS / "threaded")


@unittest.skipUnless(os.path.exists(THREADED), "needs ThreadSanitizer")
class Threads(CommandTest):
    program = THREADED
    # Looking up lines takes most of a failure's time, so tests that read none do without.
    symbolizes = False

    def line_options(self):
        return {"TSAN_OPTIONS": f"symbolize={self.symbolizes:d}"}

    def run_test(self, name, exits=1, **environment):
        done = self.lockstep("--gtest_filter=" + name, exits=exits, env=os.environ | environment)
        return done.stdout

    def test_each_classic_bug_is_found_and_its_pin_fails(self):
        options = self.line_options()
        reports = self.run_test("Wrong.*", **options).split("[ RUN      ] ")[1:]
        self.assertEqual(len(reports), 19)
        for report in reports:
            name = report.split()[0]
            with self.subTest(name):
                self.assertNotRegex(report, "flaky|intermittent|warning: ")
                self.assertFalse(self.symbolizes and "unknown line" in report, report)
                self.assertRegex(report, r"to [0-2] choices? in")
                self.write("pin", '// case "%s"\n' % re.search(r'REGRESSION.*"(.*)"', report)[1])
                self.lockstep("replay", name, "pin", exits=1, env=os.environ | options)

    def test_right_code_passes(self):
        self.run_test("Right.*:Sound.*:Ordinary.*", exits=0, LOCKSTEP_CASES="100")
        self.run_test("Right.MissingFence", exits=0, LOCKSTEP_SEED="1")  # it spins for long
        self.run_test("Alone.*", exits=0, LOCKSTEP_TIMEOUT="60s")

    def test_a_deadlock_says_who_holds_and_waits_for_what(self):
        output = self.run_test("Wrong.LockOrder")
        self.assertRegex(output, r"thread 1 holds mutex 1, and waits for mutex 2 at classics.cpp")
        self.assertRegex(output, r"// \[1\] stops before a lock at classics.cpp:\d+\n"
                         r" *// {20,}\[2\] waits at")

    def test_what_control_reaches(self):
        for name, text in (("ReachesALibrary", "before a store at library.cpp:3"),
                           ("ReachesAnEarlierThread", "before a store at library.cpp:3"),
                           ("Throws", 'std::out_of_range: "too soon"'),
                           ("FailedExchange", "data race"), ("TimedWait", "wakes spuriously"),
                           ("Blocks", "a call that Lockstep does not control")):
            with self.subTest(name):
                options = {} if ".cpp" in text else self.line_options()
                self.assertIn(text, self.run_test("Control." + name, **options))

    def test_results_that_no_order_explains_shrink_to_the_fewest_calls(self):
        finding, = self.json("fuzz", "Counter.LosesAnUpdate", "--dir", "d", "--seed", 1,
                             "--cases", 1000, exits=1)["findings"]
        self.assertEqual(len(re.findall(r"^\w+\(.*\);", finding["input"], re.M)), 3)
        self.lockstep("report", "d", "--html", "page.html", exits=1)
        self.assertRegex((self.folder / "page.html").read_text(), '(?s)"timeline".*>thread 2<')

    def test_a_proof_covers_each_order_with_that_many_preemptions(self):
        for most, orders in enumerate(("aabb bbaa", "aabb abba baab bbaa",
                                       "aabb abab abba baab baba bbaa")):
            proof, = self.json("prove", "Sound.Orders", "--up-to", most, "--dir", most)["proofs"]
            self.assertIn("stale reads", proof["scope"])
            labels = self.json("report", most)["segments"][0]["labels"]
            self.assertEqual(sorted(labels), orders.split())
        self.lockstep("prove", "Wrong.Peterson", "--up-to", 2, exits=1)
        self.lockstep("prove", "Right.Peterson", "--up-to", 2)
        self.assertIn("--up-to", self.lockstep("prove", "Sound.Orders", exits=2).stderr)


class Uncontrolled(CommandTest):
    program = PROGRAMS / "input-properties"

    def test_it_says_what_to_add(self):
        output = self.lockstep("--gtest_filter=Threads.*", exits=1).stdout
        self.assertIn("lockstep_control_threads", output)
