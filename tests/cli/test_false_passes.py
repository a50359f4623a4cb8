"""Nothing found means that the cases were really checked."""
import json
import os
import re
import resource
import shutil
import unittest

from campaigning import TOY, CampaignTest, fault, totals
from checking import require
from harness import PROGRAMS, SANITIZED
from solutions import SOLUTIONS

RUN = ("--seed", 1, "--cases", 500)
SMALLEST = "7\n7\n"


def setting(name, value):
    return {"env": {**os.environ, name: os.fsdecode(value)}}


class Sanitizers(CampaignTest):
    program = TOY if SANITIZED else PROGRAMS / "toy-sanitized"

    def setUp(self):
        super().setUp()
        if not self.program.exists():
            self.skipTest("the compiler has no sanitizers")

    def test_each_report_is_a_finding(self):
        self.fuzz(*RUN)
        for name, broken, cause in (("int-overflow", "crash", "signed integer overflow"),
                                    ("overflow", "crash", "heap-buffer-overflow"),
                                    ("small-leak", "memory", "detected memory leaks")):
            with self.subTest(name):
                faults = fault(f"{name} two-engines")
                it = self.only_finding(*RUN, "--timeout", "1m", **faults)
                self.assertEqual((it["engine"], it["property"], it["cause"].split(",")[0],
                                  it["input"]), ("loop", broken, cause, SMALLEST))
                self.assertIn(cause, it["message"])
                self.lockstep("replay", "toy", it["path"], exits=1, **faults)

    def test_a_report_from_a_preparation_ends_the_run(self):
        self.refused("the preparation tripped a sanitizer", "fuzz", *RUN, exits=3,
                     **fault("preparation-overflow"))

    def test_the_suite_sees_them_too(self):
        self.program = f"{self.program}-props"
        for name, cause in (("int-overflow", "signed integer"), ("small-leak", "memory leaks")):
            done = self.lockstep("--gtest_filter=*agrees*", exits=1, **fault(name))
            self.assertIn(cause, done.stdout)


class Cases(CampaignTest):
    program = TOY

    def test_a_range_that_does_not_fit_is_an_error(self):
        self.refused("4294967295", "fuzz", *RUN, exits=3, **fault("wide-range"))

    def test_cases_that_are_nearly_all_the_same_get_a_warning(self):
        self.assertEqual(self.fuzz(*RUN)["warnings"], [])
        for words in (("fuzz", *RUN, "--dir", "d"), ("report", "d"),
                      ("check", "toy", "--cases", 9, "--", "echo", "1")):
            done = self.lockstep(*words, exits=3 * ("check" in words), **fault("constant"))
            self.assertIn("256 of 256 generated cases are the same", done.stderr)

    def test_regressions_are_tried_first_and_leave_the_totals_alone(self):
        faults = fault("regression no-sevens wrong")
        result = self.fuzz(*RUN, exits=1, **faults)
        (it,) = result["findings"]
        self.assertEqual((result["cases"], it["regression"], it["case"], it["input"]),
                         (0, True, 1, SMALLEST))
        self.assertEqual(totals(self.fuzz(*RUN, "--keep-going", exits=1, **faults)),
                         totals(self.fuzz(*RUN, **fault("no-sevens"))))

    def test_a_run_says_when_its_totals_include_cases_beyond_its_own(self):
        self.fuzz("--dir", "d", "--seed", 1, "--cases", 600)
        done = self.lockstep("fuzz", "--json", "--dir", "d", *RUN)
        self.assertIn("more than its share of --cases", done.stderr)
        self.assertEqual(len(json.loads(done.stdout)["warnings"]), 1)


class OddGames(CampaignTest):
    program = PROGRAMS / "odd"

    def test_any_bytes_are_stored_exactly(self):
        for number, odd in enumerate((b"\xfe", b"\xef\xbb\xbf", b"\xff\xfe", b"\r\x01")):
            with self.subTest(odd):
                run = ("bytes", "--dir", number, "--seed", 1, "--cases", 1)
                path = self.only_finding(*run, **setting("ODD_BYTES", odd))["path"]
                self.assertEqual((self.folder / path).read_bytes().rstrip(b"a"), odd)
                done = self.lockstep("fuzz", *run, exits=1, **setting("ODD_BYTES", odd))
                self.assertIn("still fails", done.stderr)
                copy = shutil.copy(self.folder / path, self.folder / "copy")
                self.lockstep("replay", "bytes", copy, exits=1, **setting("ODD_BYTES", odd))

    def test_a_text_that_rounds_the_case_is_named(self):
        it = self.only_finding("rounded", *RUN)
        self.assertEqual(it["status"], "open")
        self.assertIn("the text form is at fault", it["warnings"][0])

    def test_a_relation_sees_the_whole_of_a_longer_trace(self):
        self.lockstep("replay", "steps", self.write("case", "200"))

    def test_a_proof_states_its_scope(self):
        done = self.lockstep("prove", "steps", **setting("ODD_PROOF", "moves"))
        self.assertIn("one or more of the 2 moves", done.stdout)
        deep = setting("ODD_PROOF", "deep-only")
        self.assertIn("short: 9 cases", self.lockstep("prove", "steps", "--deep", **deep).stdout)

    def test_trying_nothing_is_no_proof(self):
        for name in ("no-moves", "no-cases", "deep-only"):
            self.refused("nothing to prove", "prove", "steps", **setting("ODD_PROOF", name))

    def test_a_drawing_that_crashes_hides_no_finding(self):
        for words in (("replay", "steps", self.write("case", "3")), ("fuzz", "steps")):
            done = self.lockstep(*words, "--engine", "mutant:double", exits=1,
                                 **setting("ODD_DRAW", "crash"))
            self.assertRegex(done.stdout, "(?s)differs from oracle.*there is no picture")

    def test_a_description_stays_text(self):
        case = self.write("case", "3")
        for command, exits in (("show", 0), ("replay", 1)):
            done = self.lockstep(command, "steps", case, "--engine", "mutant:double", exits=exits)
            self.assertIn(r"a step\x1b[2J", done.stdout)
            self.assertNotIn("\x1b", done.stdout)

    def test_help_names_the_program_s_own_game(self):
        commands = self.lockstep("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", commands, re.M)
        self.assertIn("fuzz", names)
        for name in names:
            self.assertNotRegex(self.lockstep(name, "--help").stdout, "shark|monomino|bitboard")
        self.assertIn("odd solve steps", self.lockstep("--help").stdout)


class Check(CampaignTest):
    @unittest.skipIf(SANITIZED, "the command itself could not start")
    def test_a_sanitizer_build_that_cannot_start_is_named(self):
        require("gcc")
        limit = (4 << 30,) * 2
        result = self.json("check", "monomino2", SOLUTIONS / "monomino2.c", "--cases", 3,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
        self.assertEqual((result["verdict"], result["sanitized_cases"]), ("pass", 0))
        self.assertIn("not looking for undefined behaviour", result["warnings"][0])
