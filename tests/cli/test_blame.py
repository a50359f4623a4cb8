"""Whatever goes wrong in a user's game, the right party is named and no finding is lost."""
import json
import os
import shlex
import shutil
import signal
import time
import unittest

from campaigning import TOY, CampaignTest, fault, is_alive, totals
from harness import SANITIZED, wait_until

RUN = ("--seed", 1, "--cases", 500)
SMALLEST = "7\n7\n"
MISHAPS = {"crash": "crashed with signal 6", "hang": "did not finish",
           "throw": "<script>", "exit": "exited with status 0"}
unless_asan = unittest.skipIf(SANITIZED, "AddressSanitizer changes how memory is used")


class ToyTest(CampaignTest):
    program = TOY


class Sequences(ToyTest):
    seeds = range(10)

    def expect_replay_to_fail(self, name):
        printed = self.lockstep("report", "d", exits=1).stdout
        words = shlex.split(printed.split("replay: ")[1].splitlines()[0])[1:]
        self.assertIn("toy: loop", self.lockstep(*words, exits=1, **fault(name)).stdout)
        self.lockstep(*words)

    def test_an_engine_that_fails_only_after_500_calls(self):
        for name, broken in (("tired", "answer"), ("tired-crash", "crash"),
                             ("tired-pipe", "crash")):
            with self.subTest(name):
                faults = f"{name} two-engines"
                run = ("--seed", 1, "--cases", 2000, "--dir", "d", "--jobs", 1)
                result = self.fuzz(*run, "--keep-going", exits=1, **fault(faults))
                (it,) = result["findings"]
                self.assertEqual((it["engine"], it["property"], it["status"], it["size"]),
                                 ("loop", broken, "open", 501))
                self.assertEqual(it["input"].splitlines()[1:], ["# 501 times, 0 bytes", ""])
                self.assertEqual(totals(result), totals(self.fuzz("--seed", 1, "--cases", 2000)))
                self.expect_replay_to_fail(faults)
                self.assertEqual(self.only_finding(*run, **fault(faults))["status"], "open")
                self.assertEqual(self.only_finding(*run, exits=0)["status"], "fixed")
                shutil.rmtree(self.folder / "d")

    @unless_asan
    def test_a_write_past_a_vector_is_the_engine_s_wherever_the_process_dies(self):
        faults = "overrun two-engines"
        inputs = []
        for seed in self.seeds:
            with self.subTest(seed):
                # The length of the folder's name moves things about in the heap.
                folder = "d" * (1 + 5 * seed)
                it = self.only_finding("--seed", seed, "--dir", folder, "--cases", 10**6,
                                       **fault(faults))
                self.assertEqual((it["engine"], it["property"], it["status"]),
                                 ("loop", "crash", "open"))
                inputs.append(it["input"])
        # Now and then it dies of a signal that takes two cases, and shrinking keeps to that one.
        self.assertGreaterEqual(inputs.count(SMALLEST), len(inputs) - 4)
        self.expect_replay_to_fail(faults)

    def test_a_printer_that_finds_the_memory_full_is_not_blamed(self):
        it = self.only_finding(*RUN, **fault("fills-memory two-engines"))
        self.assertEqual((it["engine"], it["property"]), ("loop", "memory"))

    def test_a_crash_that_never_repeats_is_held_against_the_engine_that_was_playing(self):
        it = self.only_finding(*RUN, **fault("flaky-crash two-engines"))
        self.assertEqual((it["engine"], it["status"]), ("loop", "flaky"))
        self.assertIn("other engines had played in the same process", it["warnings"][0])

    @unless_asan
    def test_a_leak_is_one_finding_and_every_case_is_still_compared(self):
        run = ("--seed", 1, "--cases", 3000, "--keep-going")
        (wrong,) = self.fuzz(*run, exits=1, **fault("long-only"))["findings"]
        result = self.fuzz(*run, "--memory", "32M", "--dir", "d", exits=1,
                           **fault("leak no-sevens two-engines"))
        self.assertEqual([(it["engine"], it["property"], it["status"])
                          for it in result["findings"]], [("loop", "memory", "open")])
        self.assertEqual(totals(result), totals(self.fuzz(*run, **fault("no-sevens"))))
        self.expect_replay_to_fail("leak")
        both = self.fuzz(*run, "--memory", "1M", exits=1, **fault("leak long-only"))["findings"]
        self.assertIn(("answer", wrong["count"]), [(it["property"], it["count"]) for it in both])

    def test_an_oracle_that_keeps_state_is_not_held_against_the_engine(self):
        it = self.only_finding("--seed", 1, exits=3, **fault("tired-oracle"))
        self.assertEqual(it["engine"], "oracle")
        self.assertIn("to the same case alone", it["message"])

    @unless_asan
    def test_a_generator_s_leak_is_not_held_against_an_engine_or_a_mutant(self):
        for command in ("fuzz", "mutants"):
            self.refused("raise --memory", command, "--memory", "32M", exits=3,
                         **fault("generator-leak survivor"))

    def test_only_replay_takes_a_sequence_and_a_damaged_one_is_refused(self):
        title = "# Lockstep sequence: these cases, in one process\n"
        good = self.write("good", title + "# 2 times, 4 bytes\n7\n7\n\n")
        self.lockstep("replay", "toy", good, exits=1, **fault("wrong"))
        self.refused("only `replay` takes", "show", "toy", good)
        for cause, text in (("no cases", ""), ("expected a length", "# 1 times, 9 bytes\n1\n"),
                            ("expected a count", "# 99999999999 times, 0 bytes\n")):
            self.refused(cause, "replay", "toy", self.write("bad", title + text))


class Parts(ToyTest):
    def expect_finding_with_warning(self, faults, *words, smallest=SMALLEST):
        it = self.only_finding(*RUN, "--timeout", "1s", **fault("wrong " + faults))
        self.assertEqual((it["engine"], it["property"], it["status"], it["input"]),
                         ("loop", "answer", "open", smallest))
        for word in words:
            self.assertIn(word, " ".join(it["warnings"]))

    def test_shrinking_goes_on_without_a_broken_shrinker(self):
        for mishap, words in MISHAPS.items():
            with self.subTest(mishap):
                self.expect_finding_with_warning(f"shrinker-{mishap}", "shrinker 1", words)
        self.assertEqual((self.folder / "hangs").read_text(), "shrinker\n")

    def test_shrinking_goes_on_without_a_broken_parser(self):
        for part in ("parser", "short-parser"):
            for mishap, words in MISHAPS.items():
                with self.subTest(part=part, mishap=mishap):
                    self.expect_finding_with_warning(f"{part}-{mishap}", "the parser", words)

    def test_resuming_with_a_broken_parser_keeps_the_finding(self):
        self.fuzz(*RUN, "--dir", "d", "--keep-going", exits=1, **fault("wrong"))
        for mishap in MISHAPS:
            done = self.lockstep("fuzz", "--json", *RUN, "--dir", "d", exits=1,
                                 **fault(f"wrong parser-{mishap}"))
            (it,) = json.loads(done.stdout)["findings"]
            self.assertEqual((it["status"], it["input"]), ("unchecked", SMALLEST))
            self.assertIn("the parser", done.stderr)
        it = self.only_finding(*RUN, "--dir", "d", **fault("wrong"))
        self.assertEqual((it["status"], it["warnings"]), ("open", []))

    def test_bad_candidates_are_skipped(self):
        for name, words in (("same", "is the one it was given"), ("larger", "is larger"),
                            ("unparsable", "does not parse")):
            self.expect_finding_with_warning(f"shrinker-{name}", "shrinker 1", words)

    def test_a_lossy_text_form_is_named_and_the_bug_is_neither_flaky_nor_fixed(self):
        self.expect_finding_with_warning("print", "text form is at fault", smallest="")
        run = (*RUN, "--dir", "d", "--keep-going")
        self.fuzz(*run, exits=1, **fault("wrong print"))
        self.assertEqual(self.only_finding(*run, **fault("wrong print"))["status"], "unchecked")

    def test_a_budget_that_ends_shrinking_is_named(self):
        done = self.lockstep("check", "toy", "--seed", 1, "--shrink-runs", 0, "--", "echo", "-1",
                             exits=1)
        self.assertIn("the budget ran out", done.stdout)

    def test_a_part_that_ends_the_run_is_named_with_all_that_is_known(self):
        for part, name, shows_input in (("generator", 'the generator "digits"', False),
                                        ("printer", "the printer", False),
                                        ("invariant", 'the invariant "never-negative"', True)):
            for mishap in ("crash", "throw", "exit"):
                with self.subTest(part=part, mishap=mishap):
                    done = self.refused(name, "fuzz", *RUN, exits=3, **fault(f"{part}-{mishap}"))
                    self.assertRegex(done.stderr, r"toy, case \d+ of seed \d: the")
                    self.assertIn(MISHAPS[mishap], done.stderr)
                    self.assertEqual("\ninput\n" in done.stderr, shows_input)
                    self.assertNotIn("\x1b", done.stderr)

    def test_an_invariant_that_crashes_on_a_wrong_engine_s_play_is_named_with_the_engine(self):
        self.refused('"never-negative", after loop had played, crashed', "replay", "toy",
                     self.write("case", SMALLEST), exits=3, **fault("wrong picky-invariant-crash"))

    def test_check_goes_on_without_a_hung_shrinker(self):
        result = self.json("check", "toy", "--timeout", "1s", "--shrink-runs", 50,
                           "--", "echo", "0", exits=1, **fault("shrinker-hang"))
        self.assertEqual(result["size"], 1)
        self.assertIn("shrinker 1 did not finish within 1.0 s", result["warnings"][0])

    def test_check_does_not_hold_a_lossy_text_against_a_program(self):
        self.refused("the text form is at fault", "check", "toy", "--", "awk",
                     "{ sum += $1 } END { print sum + 0 }", exits=3, **fault("print"))

    def test_a_broken_preparation_is_named(self):
        for mishap in ("crash", "throw", "exit"):
            self.refused("the preparation", "fuzz", exits=3, **fault(f"preparation-{mishap}"))

    def test_a_campaign_that_broke_down_says_why_until_it_runs_again(self):
        self.fuzz(*RUN, "--dir", "d", exits=3, **fault("invariant-throw"))
        done = self.lockstep("report", "d", "--html", "page.html", exits=3)
        self.assertIn('d broke down: toy, case', done.stderr)
        for text in (done.stdout, (self.folder / "page.html").read_text()):
            self.assertIn("broken", text)
            self.assertNotIn("nothing found", text)
        self.fuzz(*RUN, "--dir", "d")
        self.assertEqual(self.json("report", "d")["shards"][0]["status"], "finished")


class Causes(ToyTest):
    def test_two_signals_or_exception_types_are_two_findings_that_shrink_apart(self):
        for name, causes in (("two-signals", ("signal 6", "signal 4")),
                             ("two-exceptions", ("std::invalid_argument", "std::out_of_range"))):
            found = self.fuzz(*RUN, "--keep-going", exits=1, **fault(name))["findings"]
            self.assertEqual({it["cause"]: it["size"] for it in found}, dict(zip(causes, (2, 5))))

    def test_a_correct_engine_may_use_threads(self):
        for name in ("threads", "openmp", "server"):
            with self.subTest(name):
                self.assertEqual(self.fuzz("--cases", 20, "--timeout", "1m" if name == "threads"
                                           else "10s", **fault(name))["cases"], 20)

    def test_an_engine_that_forks_and_aborts_has_crashed_and_leaves_no_child(self):
        it = self.only_finding(*RUN, **fault("fork abort"))
        self.assertEqual((it["property"], it["input"]), ("crash", SMALLEST))
        children = (self.folder / "children").read_text().split()
        wait_until(lambda: not any(map(is_alive, children)), "the children to end")

    def test_an_engine_s_children_end_with_a_killed_campaign(self):
        process = self.start("fuzz", *RUN, "--timeout", "1h", **fault("fork hang"))
        listing = self.folder / "children"
        wait_until(lambda: listing.exists() and listing.read_text(), "a child")
        process.kill()
        wait_until(lambda: not any(map(is_alive, listing.read_text().split())), "them to end")

    @unless_asan
    def test_a_brief_peak_of_memory_is_seen(self):
        it = self.only_finding(*RUN, "--memory", "32M", **fault("peak"))
        self.assertEqual((it["property"], it["status"], it["input"]), ("memory", "open", SMALLEST))

    def test_time_spent_stopped_or_waiting_for_a_cpu_is_no_hang(self):
        case = self.write("case.in", SMALLEST)
        marker = self.folder / "computing"
        process = self.start("replay", "toy", case, "--timeout", "2s", **fault("busy"))
        worker = int(wait_until(lambda: marker.exists() and marker.read_text(), "the engine"))
        os.kill(worker, signal.SIGSTOP)
        time.sleep(3)
        os.kill(worker, signal.SIGCONT)
        self.assertEqual(process.wait(), 0)

        # Each needs 1 s of the one core that the four share.
        core = {min(os.sched_getaffinity(0))}
        rivals = [self.start("replay", "toy", case, "--timeout", "2s", **fault("busy"),
                             preexec_fn=lambda: os.sched_setaffinity(0, core)) for _ in range(4)]
        self.assertEqual([it.wait() for it in rivals], [0] * 4)


class Interrupts(ToyTest):
    def interrupt(self, process, marker):
        wait_until((self.folder / marker).exists, marker)
        process.send_signal(signal.SIGINT)
        self.assertIn(process.wait(), (128 + signal.SIGINT, -signal.SIGINT))

    def test_check_saves_a_failure_that_it_was_running_again(self):
        script = self.write("once.sh", f"mkdir {self.folder}/ran || {{ touch {self.folder}/again; "
                            "sleep 600; }; echo -1")
        process = self.start("check", "toy", "--jobs", 1, "--timeout", "1h", "--", "sh", script)
        self.interrupt(process, "again")
        self.assertEqual(len(list(self.folder.glob("lockstep-failures/toy/*.in"))), 1)

    def test_an_oracle_that_hangs_does_not_hold_one_up(self):
        case = self.write("case.in", SMALLEST)
        for words in (("check", "toy", "--input", case, "--", "true"), ("show", "toy", case),
                      ("gen", "toy", "--seed", 1, "--count", 99, "--out", "cases")):
            self.interrupt(self.start(*words, **fault("oracle-hang")), "hangs")
            (self.folder / "hangs").unlink()


class Debugging(ToyTest):
    def test_a_finding_shows_what_its_last_run_printed(self):
        for name in ("wrong", "abort"):
            done = self.lockstep("fuzz", *RUN, "--dir", name, exits=1,
                                 **fault(f"{name} print-digits"))
            self.assertEqual(done.stdout.count("the engine got"), 1)
            self.assertIn("the engine got 2 digits", done.stdout)
            (it,) = json.loads(self.lockstep("report", name, "--json", exits=1).stdout)["findings"]
            self.assertEqual(it["printed"], "the engine got 2 digits\n")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    @unless_asan
    def test_replay_under_gdb_stops_at_a_breakpoint_for_longer_than_the_timeout(self):
        case = self.write("case.in", SMALLEST)
        self.program = "gdb"
        commands = ("break toy::engine", "run", "shell sleep 0.5", "delete", "continue")
        printed = self.lockstep("-batch", "-nx", *(f"-ex={it}" for it in commands), "--args", TOY,
                                "replay", "toy", case, "--timeout", "100ms").stdout
        self.assertRegex(printed, r"(?s)Breakpoint 1, .*toy: 1 passed")

    def test_in_process_contains_nothing(self):
        run = ("replay", "toy", self.write("case.in", SMALLEST), "--in-process")
        self.lockstep(*run, exits=-signal.SIGABRT, **fault("abort"))
        self.assertIn("shrunk", self.lockstep(*run, "--shrink", exits=1, **fault("wrong")).stdout)
