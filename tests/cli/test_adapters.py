"""The property suite and the libFuzzer targets go red for a planted bug."""
import os
import random
import signal

from campaigning import fault
from harness import LOCKSTEP, PROGRAMS, CommandTest


def environment(**variables):
    return {"env": {**os.environ, **variables}}


class PropertySuite(CommandTest):
    def failures(self, *words, **options):
        printed = self.lockstep(*words, exits=1, **options).stdout
        summary = printed[printed.index("listed below"):].splitlines()
        return printed, [line.split()[-1] for line in summary if line.startswith("[  FAILED")]

    def test_each_kind_of_property_can_fail(self):
        self.program = PROGRAMS / "toy-props"
        self.lockstep()
        for name, test in (("wrong", "loop_agrees_with_oracle"),
                           ("oracle-wrong", "never_negative_holds"),
                           ("print", "printing_then_parsing_gives_the_same_case"),
                           ("shrinker-same", "shrinkers_give_valid_simpler_cases"),
                           ("survivor", "mutant_off_by_one_is_caught")):
            self.assertIn(f"toy.{test}", self.failures(**fault(name))[1])

    def test_a_counterexample_is_shrunk_and_its_seed_can_be_passed_back(self):
        self.program = PROGRAMS / "toy-props"
        printed, _ = self.failures(**environment(TOY_FAULT="wrong", LOCKSTEP_SEED="random"))
        self.assertIn("input\n    7\n    7\n", printed)
        line = next(it for it in printed.splitlines() if it.startswith("  found in"))
        seed = line.split("LOCKSTEP_SEED=")[1].split(",")[0]
        self.assertIn(line, self.failures(**environment(TOY_FAULT="wrong", LOCKSTEP_SEED=seed))[0])

    def test_an_engine_that_dies_fails_its_tests_with_a_shrunk_input_and_the_rest_run(self):
        self.program = PROGRAMS / "toy-props"
        for name in ("exit", "abort", "hang"):
            printed, failed = self.failures("--gtest_filter=-*holds",
                                            **environment(TOY_FAULT=name, LOCKSTEP_TIMEOUT="200ms"))
            self.assertEqual(failed, ["toy.loop_agrees_with_oracle"])
            self.assertIn("input\n    7\n    7\n", printed)
            self.assertIn("OK ] toy.mutant_off_by_one_is_caught", printed)

    def test_an_exit_is_contained_beside_a_thread_that_started_early(self):
        self.program = PROGRAMS / "toy-props"
        printed, failed = self.failures("--gtest_filter=*agrees*", **fault("early-thread exit"))
        self.assertEqual(failed, ["toy.loop_agrees_with_oracle"])
        self.assertIn("input\n    7\n    7\n", printed)

    def test_ordinals_count_from_0(self):
        self.program = PROGRAMS / "toy-props"
        self.assertIn("found in 3 cases", self.failures(**fault("wrong sevens-first"))[0])

    def test_a_correct_engine_may_use_threads(self):
        self.program = PROGRAMS / "toy-props"
        self.lockstep(**environment(TOY_FAULT="openmp server", LOCKSTEP_CASES="20"))

    def test_names_depend_on_no_setting_and_never_collide(self):
        self.program = PROGRAMS / "odd-props"
        listing = self.lockstep("--gtest_list_tests").stdout
        for engine in ("mutant:double", "oracle", "nope"):
            chosen = environment(LOCKSTEP_ENGINE=engine)
            self.assertEqual(self.lockstep("--gtest_list_tests", **chosen).stdout, listing)
        printed = self.lockstep("--gtest_filter=steps.*").stdout
        for name in ("점수_holds", "중력_holds", "has_a_test_of_its_own", "fast_agrees_with_oracle"):
            self.assertIn(f"OK ] steps.{name} ", printed)
        _, failed = self.failures("--gtest_filter=steps.*",
                                  **environment(LOCKSTEP_ENGINE="mutant:double"))
        self.assertEqual(failed, ["steps.fast_agrees_with_oracle"])

    def test_a_bad_setting_fails_the_tests(self):
        self.program = PROGRAMS / "toy-props"
        self.assertIn("LOCKSTEP_CASES", self.failures(**environment(LOCKSTEP_CASES="-1"))[0])
        self.assertIn("no engine", self.failures(**environment(LOCKSTEP_ENGINE="nope"))[0])

    def test_the_games_suites_fail_for_a_mutant(self):
        self.program = PROGRAMS / "lockstep-props"
        _, failed = self.failures("--gtest_filter=monomino.*agrees*:monomino.regressions*",
                                  **environment(LOCKSTEP_ENGINE="mutant:split-domino"))
        self.assertLessEqual({"monomino.regressions_pass"}, set(failed))
        self.assertEqual(sum(it.endswith("agrees_with_oracle") for it in failed), 1)


class FuzzTargets(CommandTest):
    def test_any_bytes_decode_to_a_case_and_a_crash_file_converts(self):
        noise = random.Random(1)
        for size in (0, 1, 2, 3, 50, 400, 5000):
            self.write(f"corpus/{size}", noise.randbytes(size))
        for game in ("monomino", "monomino2", "shark"):
            self.program = PROGRAMS / f"fuzz-{game}"
            self.lockstep("corpus")
            done = self.lockstep("corpus", exits=-signal.SIGABRT,
                                 **environment(LOCKSTEP_ENGINE="mutant:crash"))
            crash_file = [it for it in done.stderr.splitlines() if "replaying" in it][-1].split()[1]
            self.program = LOCKSTEP
            case = self.lockstep("decode", game, crash_file).stdout
            self.lockstep("replay", game, "-", stdin=case)
            self.lockstep("replay", game, "-", "--engine", "mutant:crash", stdin=case, exits=1)

    def test_the_parser_target_catches_a_lossy_text_form(self):
        self.program = PROGRAMS / "toy-fuzz-parser"
        files = self.write("good", "1 7 2"), self.write("refused", b"\xff\x1b")
        self.lockstep(*files)
        done = self.lockstep(*files, exits=-signal.SIGABRT, **fault("print"))
        self.assertIn("parses as another case", done.stderr)
