"""`check` on a problem of the user's own: the reference, generator, validator and checker."""
import json
import pathlib
import signal

from checking import ONE_CELL, CheckTest, require
from harness import wait_until

# The problem is to add up a list. The wrong solution skips negative numbers.
SUM = "read n; read line; total=0; for x in $line; do total=$((total + x)); done; echo $total"
WRONG = SUM.replace("total + x", "total + (x > 0 ? x : 0)")
GENERATOR = 'echo 5; echo $(($1 % 100)) 7 $(($1 % 7 - 3)) 12 $(($1 % 11))'
VALIDATOR = ('read n; read line; set -- $line; [ "$n" -ge 1 ] && [ $# = "$n" ] && ! read more || '
             '{ echo "bad count" >&2; exit 3; }')


class ProblemTest(CheckTest):
    def script(self, name, text):
        self.write(name, f"#!/bin/sh\n{text}\n").chmod(0o755)
        return name

    def words(self, solution=WRONG, *options, shrinks=False, **helpers):
        helpers = {"reference": SUM, "generator": GENERATOR, **helpers}
        named = [word for role, text in helpers.items() if text
                 for word in (f"--{role}", self.script(f"{role}.sh", text))]
        # Without a validator, shrinking tries thousands of seeds.
        shrink_runs = 100 if shrinks or "validator" in helpers else 0
        # Unless something is meant to be slow, a busy machine must not make it so.
        if "--timeout" not in options and "sleep" not in str((solution, helpers)):
            options += ("--timeout", "1m")
        return [*named, "--cases", 20, "--shrink-runs", shrink_runs, *options,
                "--", "./" + self.script("solution.sh", solution)]


class VerdictTest(ProblemTest):
    def test_a_failure_is_shrunk_saved_and_tried_first(self):
        words = self.words(validator=VALIDATOR)
        result = self.check("wrong-answer", *words)
        self.assertEqual([result[key] for key in ("input", "expected", "actual", "hints")],
                         ["1\n-1\n", "-1\n", "0\n", []])
        self.assertEqual((self.folder / result["path"]).with_suffix(".out").read_text(), "-1\n")
        self.assertEqual(self.check("wrong-answer", *words, seed=2)["cases"], 1)

    def test_another_problem_is_not_given_those_inputs(self):
        self.check("wrong-answer", *self.words(validator=VALIDATOR))
        self.check("pass", *self.words(generator="echo 1; echo $1", reference=SUM + " # another"))

    def test_saved_failures_outlive_an_edit_of_the_generator(self):
        self.check("wrong-answer", *self.words())
        result = self.check("wrong-answer", *self.words(generator="echo 1; echo $1"))
        self.assertIn("which an earlier generator made", result["hints"][0])
        (self.folder / result["path"]).unlink()
        self.check("pass", *self.words(generator="echo 1; echo $1"))

    def test_without_a_validator_only_the_generators_inputs_are_reported(self):
        result = self.check("wrong-answer", *self.words(shrinks=True))
        self.assertRegex(result["input"], r"\A5\n\d 7 -\d 12 \d\n\Z")
        self.assertIn("add a --validator", result["hints"][0])

    def test_a_pass_counts_what_was_checked(self):
        result = self.check("pass", *self.words(SUM))
        self.assertEqual((result["cases"], result["skipped"], result["warnings"]), (20, 0, []))

    def test_a_generator_that_ignores_its_seed_is_noticed(self):
        counted = f'echo >> "{self.folder}/runs"; {SUM}'
        result = self.check("inconclusive", *self.words(counted, "--jobs", 1,
                                                        generator="echo 1; echo 1"))
        self.assertEqual((result["cases"], (self.folder / "runs").read_text()), (1, "\n"))
        self.assertIn("ignores its seed", result["message"])

    def test_a_small_problem_passes_once_it_is_exhausted(self):
        result = self.check("pass", *self.words(SUM, generator="echo 1; echo $(($1 % 4))"))
        self.assertEqual(result["cases"], 4)

    def test_a_search_that_checked_next_to_nothing_is_inconclusive(self):
        words = [it for it in self.words(SUM) if it not in ("--cases", 20)]
        result = self.check("inconclusive", "--time", "1ms", "--jobs", 1, *words)
        self.assertIn("raise --time", result["message"])

    def test_a_wrong_answer_stands_if_the_reference_then_times_out(self):
        tires = f'[ -e "{self.folder}/asked" ] && sleep 60; touch "{self.folder}/asked"; {SUM}'
        self.check("wrong-answer", *self.words("echo x", "--jobs", 1, reference=tires))

    def test_a_score_of_zero_is_a_wrong_answer(self):
        for zero in ("echo 0.0", "echo partially correct \\(0\\) >&2", "echo points 0 >&2; exit 7"):
            checker = f"cmp -s $2 $3 && echo 1.0 || {{ {zero}; }}"
            self.check("pass", *self.words(SUM, checker=checker))
            self.check("wrong-answer", *self.words(checker=checker))

    def test_a_crash_is_shrunk_as_a_crash(self):
        crashes = WRONG + '; case $line in *12*) exit 9;; esac'
        result = self.check("crash", *self.words(crashes, validator=VALIDATOR))
        self.assertEqual(result["input"], "1\n12\n")

    def test_a_slow_reference_skips_inputs(self):
        slow = SUM + '; case $line in *0) sleep 60;; esac'
        text = self.explain(*self.words(SUM, reference=slow), exits=0).stdout
        self.assertIn("no failure on 20 inputs", text)
        self.assertRegex(text, r"\d inputs? skipped: the reference was too slow")

    def test_tolerance(self):
        for answer, output, verdict in [("1.0", "1.0000001", "pass"), ("1e9", "1000000100", "pass"),
                                        ("0.0", "-0.0", "pass"), ("1.0", "1.001", "wrong-answer"),
                                        ("1.0", "nan", "wrong-answer"),
                                        ("1000000007", "1000000008", "wrong-answer")]:
            with self.subTest(output):
                self.check(verdict, *self.words(f"echo {output}", "--tolerance", "1e-6",
                                                reference=f"echo {answer}"))

    def test_rounding_gets_a_hint(self):
        result = self.check("wrong-answer", *self.words("echo .3333333", reference="echo 0.33333"))
        self.assertIn("--tolerance", result["hints"][0])

    def test_a_checker_decides_by_its_exit_status(self):
        for status in (1, 2):
            checker = f'[ -s $1 ] && grep -q yes $2 || cmp -s $2 $3 || (echo no; exit {status})'
            self.check("pass", *self.words("echo yes", checker=checker))
            result = self.check("wrong-answer", *self.words(checker=checker))
            self.assertEqual(result["message"], 'wrong-answer: the checker says "no"')

    def test_an_interrupt_keeps_the_failure(self):
        stalls = VALIDATOR + f'; [ $n = 5 ] || {{ touch "{self.folder}/shrinking"; sleep 60; }}'
        process = self.start("check", *self.words(validator=stalls))
        wait_until((self.folder / "shrinking").exists, "the first edit")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 128 + signal.SIGINT)
        self.assertEqual(len(list(self.folder.glob("lockstep-failures/*/*.in"))), 1)


class BlameTest(ProblemTest):
    def assert_blamed(self, role, cause, *words):
        done = self.explain("--json", *words, exits=3)
        self.assertEqual(json.loads(done.stdout)["verdict"], f"{role}-failed")
        self.assertIn(f"the {role} {role}.sh {cause}", done.stderr)
        self.assertEqual(list(self.folder.glob("lockstep-failures/*/*.in")), [])

    def test_each_failing_helper_is_named(self):
        for role, text, cause in [
                ("reference", "exit 4", "exited with status 4"),
                ("reference", "echo $$", "answers"),
                ("reference", "true", "never prints anything"),
                ("reference", "echo Exception in thread A >&2", "exited with status 1"),
                ("checker", "cmp -s $2 $3 || python3 -c oops", "ended with NameError"),
                ("generator", "kill -SEGV $$", "was killed by SIGSEGV"),
                ("generator", "true", "printed nothing"),
                ("checker", "exit 3", "exited with status 3"),
                ("checker", "kill -ABRT $$", "was killed by SIGABRT"),
                ("checker", "exit 1", "refuses the expected answer too"),
                ("validator", "exec yes", "printed more than")]:
            with self.subTest(role=role, text=text):
                self.assert_blamed(role, cause, *self.words(**{role: text}))

    def test_an_illegal_input_from_the_generator_accuses_no_solution(self):
        self.assert_blamed("generator", "made an input that the validator validator.sh refuses",
                           *self.words(generator="echo 2; echo -$1", validator=VALIDATOR))

    def test_a_reference_that_fails_on_an_edit_does_not_end_the_shrinking(self):
        fragile = SUM + "; [ $n -gt 1 ]"
        result = self.check("wrong-answer", *self.words(reference=fragile, validator=VALIDATOR))
        self.assertEqual(result["size"], 3)

    def test_a_reference_that_never_answers_is_no_pass(self):
        self.write("case.in", "1\n1\n")
        done = self.explain(*self.words(SUM, "--input", "case.in", reference="sleep 60"), exits=3)
        self.assertIn("no input could be checked: the reference was too slow", done.stderr)

    def test_a_helper_that_does_not_compile_is_named(self):
        self.write("brute.py", "oops oops")
        self.refused("compile-error in the reference brute.py", "check", "--reference", "brute.py",
                     *self.words(reference=None))

    def test_bad_usage_names_its_cause(self):
        for cause, options, helpers in [
                ("needs a --reference or a --checker", [], {"reference": None}),
                ("there are no inputs", [], {"generator": None}),
                ("missing.cpp", ["--validator", "missing.cpp"], {}),
                ("--tolerance needs a number", ["--tolerance", "nan"], {}),
                ("has no effect", ["--tolerance", "0.1"], {"checker": "true"}),
                ("found no .in file", ["--samples", "."], {}),
                ("shark is a game", ["shark"], {})]:
            with self.subTest(cause):
                self.refused(cause, "check", *self.words(SUM, *options, **helpers))


class SampleTest(ProblemTest):
    def setUp(self):
        super().setUp()
        self.write("tests/1.in", "\ufeff2\r\n4 -9".encode())
        self.write("tests/1.out", "-5\r\n")

    def test_samples_go_first_and_need_no_reference(self):
        for helpers in ({}, {"reference": None, "generator": None}):
            result = self.check("wrong-answer", *self.words(WRONG, "--samples", "tests", "--dir",
                                                            len(helpers), **helpers))
            self.assertEqual(result["cases"], 1)
            self.assertEqual(result["size"], 3)

    def test_an_ans_file_is_the_answer(self):
        self.write("tests/1.ans", "4\n")
        alone = {"reference": None, "generator": None}
        self.check("pass", *self.words(WRONG, "--samples", "tests", **alone))
        self.check("wrong-answer", *self.words(SUM, "--samples", "tests", **alone))

    def test_no_budget_cuts_off_the_samples(self):
        for number in range(2, 25):
            self.write(f"tests/{number}.in", f"1\n{number}\n")
        result = self.check("wrong-answer", *self.words(WRONG, "--samples", "tests", "--time",
                                                        "1ms", generator=None))
        self.assertEqual(result["cases"], 24)

    def test_an_empty_last_line_stays(self):
        self.write("tests/1.in", "0\n\n")
        self.check("pass", *self.words("read n && read line && echo -5", "--samples", "tests",
                                       reference=None, generator=None))

    def test_a_sample_exposes_a_wrong_reference(self):
        done = self.explain(*self.words(SUM, "--samples", "tests", reference=WRONG), exits=3)
        self.assertIn('reference.sh fails on tests/1.in: expected "-5\\n", got "4\\n"', done.stderr)

    def test_a_games_samples_must_have_the_oracles_answers(self):
        self.write("tests/1.in", ONE_CELL)
        self.refused('the oracle answers "0', "check", "shark", "--samples", "tests", "--", "true")

    def test_an_illegal_sample_is_refused(self):
        self.write("tests/2.in", "2\n1\n")
        self.refused('tests/2.in is not a legal input: the validator validator.sh says "bad count"',
                     "check", *self.words(SUM, "--samples", "tests", validator=VALIDATOR))


class LanguageTest(CheckTest):
    """The problem is to print a number from 1 to 99 again."""

    def test_faults_that_a_plain_run_hides(self):
        require("gcc", "javac")
        self.write("s/1.in", "7\n")
        self.write("s/1.out", "7\n")
        for body, cause in (("volatile int* p = malloc(9000); n += p[2000];", "never set"),
                            ("volatile double d = 1e30; volatile int i = d;", "outside the range")):
            self.write("a.c", '#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; '
                       'scanf("%d", &n); ' + body + ' printf("%d\\n", n); }')
            result = self.check("undefined-behaviour", "a.c", "--samples", "s")
            self.assertIn(cause, result["message"])
        self.write("A.java", "class A { public static void main(String[] a) {"
                   " assert a == null; System.out.println(7); } }")
        self.check("crash", "A.java", "--samples", "s")

    def solve(self, *words):
        result = self.check("wrong-answer", *words, "--cases", 10, "--shrink-runs", 30,
                            "--timeout", "1m", "--", "tr", "1-9", "1")
        self.assertEqual((result["input"], result["expected"]), ("2\n", "2\n"))
        self.assertTrue(pathlib.Path(self.folder, result["path"]).exists())

    def test_native_helpers_with_a_header_beside_them(self):
        require("gcc", "g++", "rustc")
        self.write("setter/limits.h", "#include <stdio.h>\n#include <stdlib.h>\n#define MOST 99\n")
        self.write("setter/range.h", '#include "limits.h"\n')
        self.write("setter/gen.cpp", '#include "limits.h"\n'
                   'int main(int, char** v) { printf("%d\\n", atoi(v[1]) % MOST + 1); }')
        self.write("setter/valid.c", '#include <range.h>\n'
                   'int main() { int n; return scanf("%d", &n) != 1 || n < 1 || n > MOST; }')
        self.write("ok.rs", "fn main() { std::io::copy(&mut std::io::stdin(), "
                   "&mut std::io::stdout()).unwrap(); }")
        self.solve("--generator", "setter/gen.cpp", "--validator", "setter/valid.c",
                   "--reference", "ok.rs")

    def test_other_helpers(self):
        require("javac", "node")
        self.write("Gen.java", "class Gen { public static void main(String[] a) {"
                   " System.out.println(Integer.parseInt(a[0]) % 99 + 1); } }")
        self.write("valid.py", "assert 1 <= int(input()) <= 99")
        self.write("ok.py", "if __name__ == '__main__':\n    print(input())")
        self.write("same.js", "const [a, b] = process.argv.slice(3).map("
                   "it => +require('fs').readFileSync(it)); process.exit(+(a != b));")
        self.solve("--generator", "Gen.java", "--validator", "valid.py", "--reference", "ok.py",
                   "--checker", "same.js")
