"""A finding is called fixed only when it is, and a resumed run counts each case once."""
import json
import shutil
import signal

from campaigning import TOY, CampaignTest, fault, totals
from harness import LOCKSTEP, wait_until

RUN = ("--dir", "d", "--seed", 1, "--cases", 50, "--keep-going")


class Resuming(CampaignTest):
    program = TOY

    def statuses(self, *words, **options):
        return {(it["engine"], it["property"]): it["status"]
                for it in self.fuzz(*RUN, *words, **options)["findings"]}

    def test_an_input_that_now_fails_in_another_way_is_not_fixed(self):
        for name, engine, exits in (("throw", "loop", 1), ("oracle-crash", "oracle", 3)):
            self.fuzz(*RUN, exits=1, **fault("wrong"))
            self.assertEqual(self.statuses(exits=exits, **fault(name)),
                             {("loop", "answer"): "unchecked", (engine, "crash"): "open"})
            self.assertEqual(set(self.statuses().values()), {"fixed"})
            shutil.rmtree(self.folder / "d")

    def test_a_finding_that_was_never_confirmed_is_flaky_and_not_fixed(self):
        process = self.start("fuzz", *RUN, "--jobs", 1, "--timeout", "1h",
                             **fault("flaky-then-hang"))
        wait_until(lambda: list(self.folder.glob("d/findings/*/finding.json")), "a finding")
        process.kill()
        process.wait()
        self.assertEqual(self.statuses(exits=1), {("loop", "answer"): "flaky"})

    def test_a_finding_is_replayed_under_its_own_limits(self):
        self.fuzz(*RUN, "--timeout", "100ms", exits=1, **fault("slow"))
        self.assertEqual(self.statuses(exits=1, **fault("slow")), {("loop", "hang"): "open"})
        self.assertEqual(self.statuses("--timeout", "1m", **fault("slow")),
                         {("loop", "hang"): "fixed"})

    def test_a_build_without_the_game_keeps_its_findings(self):
        self.fuzz("toy", *RUN, exits=1, **fault("wrong"))
        self.program = LOCKSTEP
        self.refused("lacks the folder's game", "fuzz", *RUN)
        self.assertEqual(self.statuses("shark", exits=1), {("loop", "answer"): "unchecked"})

    def test_a_subject_that_was_added_is_checked(self):
        self.fuzz(*RUN)
        self.program = LOCKSTEP
        self.assertEqual([it["cases"] for it in self.fuzz(*RUN)["segments"]], [50] * 4)

    def test_another_build_checks_the_cases_again_and_counts_them_once(self):
        before = totals(self.fuzz(*RUN))
        self.assertNotIn("checked again", self.lockstep("fuzz", *RUN).stderr)
        for name, exits in (("", 0), ("wrong", 1)):
            self.program = shutil.copy(TOY, self.folder / f"toy-{exits}")
            with open(self.program, "a") as program:
                program.write(str(exits))
            self.assertEqual(totals(self.fuzz(*RUN, exits=exits, **fault(name))), before)

    def test_a_deleted_finding_is_forgotten(self):
        self.fuzz(*RUN, exits=1, **fault("wrong"))
        (folder,) = self.folder.glob("d/findings/*")
        self.lockstep("replay", "toy", folder, exits=1, **fault("wrong"))
        shutil.rmtree(folder)
        self.assertEqual(self.statuses(), {})
        self.assertEqual(json.loads((self.folder / "d/state.json").read_text())["occurrences"], {})

    def test_naming_only_an_engine_keeps_the_games(self):
        self.program = LOCKSTEP
        self.fuzz("shark", "--engine", "bitboard", *RUN)
        self.assertEqual(self.fuzz("--engine", "bitboard", *RUN)["cases"], 50)

    def test_a_report_warns_of_extra_cases_and_of_a_shard_that_has_not_started(self):
        self.fuzz("--dir", "d", "--seed", 1, "--cases", 60)
        self.fuzz(*RUN)
        (self.folder / "later").mkdir()
        self.assertEqual(self.json("report", "d", "later")["warnings"],
                         ["d has done more than its share of --cases",
                          "later holds no campaign: it has no state.json"])

    def test_a_stuck_shrinker_does_not_hold_up_an_interrupt(self):
        self.write("hold-shrinking", "")
        process = self.start("fuzz", *RUN, "--timeout", "1h", **fault("wrong"))
        wait_until((self.folder / "shrinking").exists, "shrinking to begin")
        process.terminate()
        self.assertEqual(process.wait(), 128 + signal.SIGTERM)
        self.assertEqual(self.statuses(), {("loop", "answer"): "fixed"})
