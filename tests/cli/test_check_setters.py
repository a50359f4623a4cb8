"""Helpers as problem setters write them: with arguments, scores and dialogues."""
import os
import time

from checking import require
from test_check_helpers import SUM, VALIDATOR, WRONG, ProblemTest

KATTIS = ('[ -d "$3" ] || exit 1; read own; [ "$own" = "$(cat $2)" ] && exit 42; '
          'echo "too $4" > "$3/judgemessage.txt"; exit 43')
# The program has to double a number, twice.
TALK = ('read x < $1; for i in 1 2; do echo $x; read y || exit {no}; x=$((2 * x)); '
        '[ "$y" = $x ] || {{ echo "$y is not $x" >&2; exit {no}; }}; done; exit {yes}')
DOUBLE = "read x; echo $((2 * x)); read x; echo $((2 * x))"


class Generators(ProblemTest):
    def arguments_of(self, *commands):
        self.script("g", f'printf "%s\\n" "$*" >> "{self.folder}/calls"; echo 1; echo $$')
        options = [word for it in commands for word in ("--generator", it)]
        self.check("pass", *self.words(SUM, *options, generator=""))
        return (self.folder / "calls").read_text()

    def test_the_seed_comes_last_or_in_its_place(self):
        calls = self.arguments_of("g -n 10", 'g --seed={seed} "a b"')
        self.assertRegex(calls, r"(?m)^-n 10 \d+$")
        self.assertRegex(calls, r"(?m)^--seed=\d+ a b$")

    def test_a_file_name_may_have_a_space(self):
        self.script("my gen", "echo 1; echo $1")
        self.check("pass", *self.words(SUM, "--generator", "my gen", generator=""))

    def test_the_one_that_fails_is_named_with_its_arguments(self):
        self.script("g", "exit $1")
        self.refused("the generator g 5 exited with status 5", "check",
                     *self.words(SUM, "--generator", "g 5"), exits=3)

    def test_another_python(self):
        self.write("bin/pypy3", f'#!/bin/sh\ntouch "{self.folder}/used"; exec python3 "$@"\n')
        (self.folder / "bin/pypy3").chmod(0o755)
        self.write("ref.py", "input(); print(sum(map(int, input().split())))")
        path = {**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        self.check("pass", *self.words(SUM, "--reference", "pypy3 ref.py", reference=""), env=path)
        self.assertTrue((self.folder / "used").exists())
        self.refused("needs pypy9", "check",
                     *self.words(SUM, "--reference", "pypy9 ref.py", reference=""))


class Judges(ProblemTest):
    def test_a_kattis_validator(self):
        validator = VALIDATOR.replace("exit 3", "exit 43") + "; exit 42"
        self.assertEqual(self.check("wrong-answer", *self.words(validator=validator))["input"],
                         "1\n-1\n")

    def test_a_kattis_output_validator(self):
        self.script("k", KATTIS)
        self.check("pass", *self.words(SUM, "--checker", "k large"))
        result = self.check("wrong-answer", *self.words(WRONG, "--checker", "k large"))
        self.assertIn("too large", result["message"])

    def test_less_than_the_references_score_is_wrong(self):
        for gives in ("echo points $((own + 1000)) >&2; exit 7", "echo $((own + 1000))",
                      "echo partially correct \\($((own + 1000))\\) >&2; exit 57"):
            checker = f"[ -f $3 ] || exit 3; read own < $2; {gives}"
            self.check("pass", *self.words(WRONG, checker=checker))  # which is never less
            result = self.check("wrong-answer", *self.words("echo -9", checker=checker))
            self.assertRegex(result["message"], r"score of 991, and the reference gets \d+")
        kattis = "read own; echo $own > $3/score.txt; exit 42"
        self.check("pass", *self.words(SUM, checker=kattis))
        self.check("wrong-answer", *self.words("echo -9", checker=kattis))

    def test_a_part_of_the_marks_is_wrong(self):
        for checker in ("cmp -s $2 $3 || echo partially correct \\(99\\) >&2",
                        "cmp -s $2 || echo 0.5 > $3/score_multiplier.txt; exit 42"):
            self.check("wrong-answer", *self.words(checker=checker))


class Dialogues(ProblemTest):
    def talk(self, solution, *options, yes=0, no=1, **helpers):
        helpers = {"reference": "", "generator": "echo $(($1 % 1000))", **helpers}
        return self.words(solution, *options,
                          **{"interactor": TALK.format(yes=yes, no=no)} | helpers)

    def test_both_conventions_pass_and_fail_and_shrink(self):
        wrong = "read x; echo $((2 * x)); read x; echo $((2 * x % 100))"
        for codes in ({}, {"yes": 42, "no": 43}):
            self.check("pass", *self.talk(DOUBLE, **codes))
            result = self.check("wrong-answer", *self.talk(
                wrong, validator="read x; [ $x -ge 0 ] && [ $x -lt 1000 ]", **codes))
            self.assertEqual((result["input"], result["actual"]),
                             ("25\n", "< 25\n> 50\n< 50\n> 0\n"))
            self.assertIn("0 is not 100", result["message"])

    def test_a_crash_is_not_taken_for_the_wrong_answer_that_follows(self):
        self.check("crash", *self.talk("read x; exit 9"))

    def test_a_missing_flush_is_told_from_a_slow_program(self):
        held = "read x; said=$((2 * x)); read x; echo $said"
        result = self.check("idle", *self.talk(held))
        self.assertRegex(result["message"], r'once its input was closed, the program printed "\d')
        self.assertIn("Flush", result["hints"][0])
        self.write("a.py", "import os\nx = int(input()); print(2 * x); os.read(0, 9)")
        self.check("idle", "a.py", *self.talk("")[:-2], env={**os.environ, "PYTHONUNBUFFERED": "1"})
        for slow in ("sleep 60", "while :; do :; done"):
            result = self.check("timeout", *self.talk(slow, "--timeout", "200ms", "--jobs", 1))
            self.assertEqual(result["hints"][1:], [])
            self.assertNotIn("lush", str(result))

    def test_a_checker_gets_what_the_interactor_wrote(self):
        helpers = {"interactor": "cat $1; read y; echo $y > $2", "checker": "cmp $2 $3",
                   "reference": "read x; echo $x"}
        self.check("pass", *self.talk("read x; echo $x", **helpers))
        self.check("wrong-answer", *self.talk("read x; echo 1$x", **helpers))

    def test_a_broken_interactor_or_reference_is_named(self):
        for cause, helpers in (("the interactor", {"interactor": "exit 3"}),
                               ("the reference", {"reference": "echo -1"})):
            self.refused(cause, "check", *self.talk(DOUBLE, **helpers), exits=3)


class Builds(ProblemTest):
    def test_a_folder_of_headers_reaches_a_helper_in_another_language(self):
        require("gcc")
        self.write("lib/pick.h", "#define PICK 7\n")
        self.write("gen.c", '#include "pick.h"\n#include <stdio.h>\n'
                   'int main(int n, char** v) { printf("%s %d\\n", v[1], PICK); }')
        self.write("a.py", "print(input())")
        self.check("pass", "a.py", "--reference", "a.py", "--generator", "gen.c", "--cases", 1,
                   "--compile-flags", "-I lib")

    def test_a_build_is_kept_until_its_text_a_header_or_a_flag_changes(self):
        require("gcc")
        self.write("bin/gcc", f'#!/bin/sh\necho >> "{self.folder}/compiled"\n'
                   f'PATH="{os.environ["PATH"]}" exec gcc "$@"\n').chmod(0o755)
        path = {**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        source = '#include "n.h"\n#include <stdio.h>\nint main() { printf("%d", N + M); }'
        self.write("a.c", source)
        self.write("s/1.in", "1\n")
        self.write("s/1.out", "0\n")

        def run(flags="-DM=10"):
            result = self.check("wrong-answer", "a.c", "--samples", "s", "--no-sanitize",
                                "--compile-flags", flags + " -I lib", env=path)
            return result["actual"], (self.folder / "compiled").read_text().count("\n")

        def header(name, number):
            os.utime(self.write(name, f"#define N {number}\n"), (0, time.time() - 60))

        header("lib/n.h", 1)
        self.assertEqual([run(), run(), run("-DM=20")], [("11", 1), ("11", 1), ("21", 2)])
        header("lib/n.h", 2)
        self.assertEqual(run(), ("12", 3))
        header("n.h", 3)
        self.assertEqual([run(), run()], [("13", 4), ("13", 4)])
        self.write("a.c", source.replace("N + M", "N * M"))
        self.assertEqual(run(), ("30", 5))
        self.write("a.c", '#if __has_include("more.h")\n#define M 99\n#endif\n' + source)
        self.assertEqual(run(), ("13", 6))
        header("more.h", 0)
        self.assertEqual(run(), ("102", 7))


class BeyondTheGenerator(ProblemTest):
    def words(self, solution, *options, most=1000, **helpers):
        helpers = {"generator": "echo $(($1 % 50))", "reference": "cat",
                   "validator": f'read x; [ "$x" -ge 0 ] && [ "$x" -le {most} ]', **helpers}
        words = super().words(solution, *options, **helpers)
        words[words.index("--cases") + 1] = 40
        return words

    def test_a_number_goes_to_its_limit_unless_that_is_turned_off(self):
        wrong = "read x; echo $((x % 1000))"
        result = self.check("wrong-answer", *self.words(wrong))
        self.assertEqual(result["input"], "1000\n")
        self.assertIn("make the validator stricter", result["hints"][0])
        self.check("pass", *self.words(wrong, "--no-mutation", "--dir", "other"))

    def test_a_crash_counts_where_the_reference_is_too_slow(self):
        slow = "read x; [ $x -lt 1000 ] || sleep 60; echo $x"
        result = self.check("crash",
                            *self.words("read x; echo $x; [ $x -lt 1000 ]", reference=slow))
        self.assertEqual((result["input"], result["expected"]), ("1000\n", ""))

    def test_a_reference_that_overflows_there_accuses_nobody(self):
        require("gcc")
        self.write("ref.c", '#include <stdio.h>\n'
                   'int main() { int x; scanf("%d", &x); printf("%d", x * x); }')
        self.refused("signed integer overflow", "check", *self.words(
            "read x; echo $((x * x))", "--reference", "ref.c", reference="", most=10**6), exits=3)

    def test_a_timeout_comes_with_the_times_of_smaller_inputs(self):
        sleeps = "read x; sleep $((x / 1000)).$(printf %03d $((x % 1000))); echo $x"
        result = self.check("timeout", *self.words(
            sleeps, "--timeout", "500ms", "--input", self.write("big.in", "5600\n"), most=10000))
        self.assertLess(int(result["input"]), 5600)
        if result["growth"]:  # on a busy machine, the times may tell nothing
            self.assertEqual(result["growth"]["times"][-1]["size"], int(result["input"]))
