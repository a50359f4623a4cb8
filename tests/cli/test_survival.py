"""A campaign survives the code under test, and the machine."""
import os
import random
import resource
import signal
import time

from campaigning import TOY, CampaignTest, children_of, fault, is_alive, totals
from harness import wait_until

SMALLEST = "7\n7\n"


class CodeUnderTest(CampaignTest):
    program = TOY

    def expect(self, name, engine, broken, words, *arguments, exits=1):
        finding = self.only_finding("--seed", 1, "--cases", 500, *arguments, exits=exits,
                                    **fault(name))
        self.assertEqual((finding["engine"], finding["property"], finding["status"]),
                         (engine, broken, "open"))
        self.assertIn(words, finding["message"])
        self.assertEqual((self.folder / finding["path"]).read_text(), SMALLEST)
        self.assertEqual(finding["input"], SMALLEST)

    def test_an_exception(self):
        self.expect("throw", "loop", "crash", "threw")

    def test_an_exit(self):
        self.expect("exit", "loop", "crash", "exited with status 0")

    def test_a_hang(self):
        self.expect("hang", "loop", "hang", "did not finish", "--timeout", "200ms")

    def test_a_runaway_allocation(self):
        self.expect("memory", "loop", "memory", "", "--memory", "32M", "--timeout", "1m")

    def test_an_oracle_that_crashes_or_breaks_an_invariant(self):
        self.expect("oracle-crash", "oracle", "crash", "signal 6", exits=3)
        self.expect("oracle-wrong", "oracle", "never-negative", "negative", "--keep-going", exits=3)

    def test_other_commands_report_a_crashing_oracle_too(self):
        case = self.write("sevens.in", SMALLEST)
        for words in (("gen", "toy", "--seed", 1, "--count", 99, "--out", "cases"),
                      ("show", "toy", case), ("replay", "toy", case),
                      ("check", "toy", "--input", case, "--", "true")):
            done = self.lockstep(*words, exits=3, **fault("oracle-crash"))
            self.assertIn("oracle", done.stdout + done.stderr)

    def test_a_failure_that_does_not_repeat_is_kept_as_flaky(self):
        for name in ("flaky", "flaky-crash"):
            finding = self.only_finding("--seed", 1, "--cases", 500, **fault(name))
            self.assertEqual(finding["status"], "flaky")
            self.assertGreaterEqual(finding["input"].count("7"), 2)
            (self.folder / "failed-once").rmdir()

    def test_keep_going_counts_one_kind_together(self):
        run = ("--seed", 1, "--cases", 300)
        self.lockstep("gen", "toy", "--seed", 1, "--count", 300, "--out", "all")
        failing = sum(it.read_text().count("7") >= 2 for it in self.folder.glob("all/*.in"))
        for name in ("wrong", "exit"):
            result = self.fuzz(*run, "--keep-going", "--dir", name, exits=1, **fault(name))
            self.assertEqual([(it["count"], it["input"]) for it in result["findings"]],
                             [(failing, SMALLEST)])
            self.assertEqual(len(list((self.folder / name / "findings").iterdir())), 1)
            self.assertEqual(totals(result), totals(self.fuzz(*run)))


class Machine(CampaignTest):
    program = TOY

    def kill(self, process):
        workers = children_of(process)
        process.kill()
        process.wait()
        wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")

    def expect_to_finish_as_if_undisturbed(self, name):
        cases = self.json("report", name)["cases"] + 200_000
        self.assertEqual(totals(self.fuzz("--dir", name, "--cases", cases)),
                         totals(self.fuzz("--seed", 1, "--cases", cases)))

    def test_kills_at_any_moment_change_nothing(self):
        for _ in range(3):
            saved = self.saved_cases("d")
            process = self.start("fuzz", "--dir", "d", "--seed", 1, "--time", "1h", "--jobs", 3)
            self.wait_for_progress("d", beyond=saved)
            time.sleep(random.random() / 5)
            self.kill(process)
        self.expect_to_finish_as_if_undisturbed("d")

    def test_a_hanging_worker_dies_with_its_parent(self):
        process = self.start("fuzz", "--dir", "d", "--timeout", "1h", **fault("hang"))
        wait_until(lambda: (self.folder / "d/state.json").exists(), "the campaign to start")
        time.sleep(0.3)
        wait_until(lambda: children_of(process), "a worker")
        self.kill(process)

    def test_a_worker_killed_from_outside_is_no_finding(self):
        process = self.start("fuzz", "--dir", "d", "--seed", 1, "--time", "1h", "--jobs", 1)
        self.wait_for_progress("d")
        os.kill(children_of(process)[0], signal.SIGKILL)
        self.wait_for_progress("d", beyond=self.saved_cases("d"))
        process.terminate()
        process.wait()
        self.expect_to_finish_as_if_undisturbed("d")

    def test_a_signal_to_the_whole_group_saves_and_exits(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("fuzz", "--dir", number.name, "--time", "1h",
                                 start_new_session=True)
            self.wait_for_progress(number.name)
            os.killpg(process.pid, number)
            printed, _ = process.communicate()
            self.assertEqual(process.returncode, 128 + number)
            self.assertIn(self.json("report", number.name)["digest"], printed)

    def test_a_finding_is_saved_and_announced_before_shrinking(self):
        hold = self.write("hold-shrinking", "")
        process = self.start("fuzz", "--dir", "d", "--seed", 1, "--timeout", "1h",
                             **fault("wrong"))
        wait_until((self.folder / "shrinking").exists, "shrinking to begin")
        self.kill(process)
        self.assertIn("saved in d/findings/", process.stderr.read())
        (early,) = self.json("report", "d", exits=1)["findings"]
        self.assertGreater(early["size"], 2)

        hold.unlink()
        finding = self.only_finding("--dir", "d", "--cases", 1, **fault("wrong"))
        self.assertEqual(finding["input"], SMALLEST)
        original = (self.folder / finding["path"]).with_name("original.txt")
        self.assertEqual(original.read_text(), early["input"])

    def test_a_disk_that_fills_up_ends_the_run_and_keeps_the_last_state(self):
        process = self.start("fuzz", "--dir", "d", "--seed", 1, "--time", "1h")
        self.wait_for_progress("d")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10, 10))
        _, errors = process.communicate()
        self.assertEqual(process.returncode, 3)
        self.assertIn("cannot write d/state.json", errors)
        self.assertGreater(self.json("report", "d")["cases"], 0)

    def test_a_finding_that_cannot_be_saved_is_printed_and_found_again(self):
        obstacle = self.write("d/findings", "")
        done = self.lockstep("fuzz", "--dir", "d", "--seed", 1, exits=3, **fault("wrong"))
        self.assertIn("input\n    7\n    7\n", done.stdout)
        self.assertIn("cannot make the folder d/findings", done.stderr)
        obstacle.unlink()
        self.assertEqual(self.only_finding("--dir", "d", **fault("wrong"))["case"],
                         self.only_finding("--seed", 1, **fault("wrong"))["case"])
