"""`check --package`, on Kattis's and Polygon's formats."""
from test_check_helpers import ProblemTest

SUM = "a, b = map(int, input().split()); print(a + b)"
VALID = ('#!/bin/sh\nmost=99; for most; do :; done\nread a b && ! read more && [ "$a" -ge 0 ] && '
         '[ "$b" -ge 0 ] && [ $a -le $most ] && [ $b -le $most ] && exit {yes}; exit 43')
KATTIS = {"problem.yaml": "name: Sum\n", "data/sample/1.in": "1 2\n", "data/sample/1.ans": "3\n",
          "input_validators/v/run": VALID.format(yes=42), "submissions/accepted/a.py": SUM}
XML = """<?xml version="1.0" encoding="utf-8"?>
<problem><judging input-file="" output-file="" run-count="1"><testset name="tests">
<time-limit>300</time-limit><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" group="50"/><test method="generated" cmd="gen 7" group="50"/></tests>
</testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><checker><source path="files/check.py"/></checker>
<validators><validator><source path="files/v"/></validator></validators>
<solutions><solution tag="wrong-answer"><source path="absent.py"/></solution>
<solution tag="main"><source path="a.py"/></solution></solutions></assets></problem>"""
POLYGON = {"problem.xml": XML, "tests/01": "1 2\r\n", "tests/01.a": "3\r\n", "a.py": SUM,
           "files/v": VALID.format(yes=0),
           "files/gen.py": "import sys; print(sys.argv[1], int(sys.argv[-1]) % 9)",
           "files/check.py": "import sys\n_, a, b = map(open, sys.argv[1:])\n"
                             "sys.exit(abs(int(a.read())) != int(b.read()))"}


class PackageTest(ProblemTest):
    def package(self, files, solution="read a b; echo $((a + b))", cases=12):
        self.made = getattr(self, "made", 0) + 1
        for name, text in files.items():
            if text is not None:
                path = self.write(f"p{self.made}/{name}", text)
                path.chmod(0o755 if name == "files/v" else 0o644)
        return ["--package", f"p{self.made}", "--cases", cases, "--dir", f"failures{self.made}",
                "--", "./" + self.script("solution.sh", solution)]

    def refuses(self, cause, files, exits=2):
        self.refused(cause, "check", *self.package(files), exits=exits)


class Kattis(PackageTest):
    def test_its_tests_are_edited_within_the_validators_limits(self):
        self.assertGreater(self.check("pass", *self.package(KATTIS))["edited"], 0)
        wrong = "read a b; echo $(((a + b) % 198))"
        self.assertEqual(self.check("wrong-answer", *self.package(KATTIS, wrong))["input"],
                         "99 99\n")

    def test_the_group_that_allows_most_sets_the_limits(self):
        groups = {"data/testdata.yaml": "input_validator_flags: 5",
                  "data/secret/a/test_group.yaml": "input_validator_args: {v: ['120']}",
                  "data/secret/a/1.in": "7 7\n", "data/secret/a/1.ans": "14\n"}
        result = self.check("wrong-answer",
                            *self.package(KATTIS | groups, "read a b; echo $((a % 120 + b))"))
        self.assertEqual(result["input"], "120 0\n")

    def test_samples_without_the_secret_tests_arguments_widen_nothing(self):
        files = {"problem.yaml": "constants: {most: 5}", "data/sample/1.in": "9 9\n",
                 "data/sample/1.ans": "18\n", "input_validators/README.md": "Notes.",
                 "data/secret/1.yaml": "input_validator_args: ['{{most}}']",
                 "data/secret/1.in": "1 1\n", "data/secret/1.ans": "2\n"}
        result = self.check("pass", *self.package(KATTIS | files, "read a b; echo $((a % 10 + b))"))
        self.assertGreater(result["edited"], 0)

    def test_answer_files_that_are_no_output_stop_the_edits(self):
        files = {"problem.yaml": "validation: custom", "data/sample/1.ans": "hint 3\n",
                 "output_validators/v.py": "import sys\nhint = open(sys.argv[2]).read()\n"
                                           "sys.exit(42 if hint == f'hint {input()}\\n' else 43)"}
        self.assertIn("no input is edited",
                      self.check("pass", *self.package(KATTIS | files))["warnings"][0])
        self.check("wrong-answer", *self.package(KATTIS | files, "echo 4"))

    def test_the_default_validators_flags(self):
        for flags, output, verdict in (("", "yes  2.5", "pass"),
                                       ("case_sensitive", "yes 2.5", "wrong-answer"),
                                       ("space_change_sensitive", "Yes  2.5", "wrong-answer"),
                                       ("float_absolute_tolerance 0.1", "Yes 2.55", "pass"),
                                       ("float_absolute_tolerance 0.1", "Yes 2.7", "wrong-answer"),
                                       ("float_relative_tolerance 0.1", "Yes 2.7", "pass")):
            files = {"problem.yaml": f"validator_flags: {flags}", "data/sample/1.in": "1\n",
                     "data/sample/1.ans": "Yes 2.5\n"}
            self.check(verdict, *self.package(files, f'echo "{output}"'))

    def test_an_output_validator_that_its_scripts_build(self):
        files = KATTIS | {
            "problem.yaml": "validation: custom score\ngrading: {objective: min}",
            "output_validators/v/build": "#!/bin/sh\ncp text run",
            "output_validators/v/text": "#!/bin/sh\ncat > $3/score.txt; exit 42"}
        self.check("pass", *self.package(files, "echo 0", cases=3))
        self.check("wrong-answer", *self.package(files, "echo 4"))

    def test_an_interactive_problem(self):
        files = KATTIS | {
            "problem.yaml": "problem_format_version: 2023-07\ntype: [pass-fail, interactive]",
            "output_validator/talk.py":
                "import sys\ntext = open(sys.argv[1]).read(); print(text, end='', flush=True)\n"
                "sys.exit(42 if int(input()) == sum(map(int, text.split())) else 43)"}
        self.check("pass", *self.package(files, cases=3))
        self.assertIn("> 0", self.check("wrong-answer", *self.package(files, "echo 0"))["actual"])

    def test_nothing_is_edited_if_a_validator_cannot_be_run(self):
        result = self.check("pass", *self.package(KATTIS | {"input_validators/more.viva": "<x>"}))
        self.assertEqual((result["cases"], result["edited"]), (1, 0))
        self.assertIn("more.viva is a validator that cannot be run", result["warnings"][0])

    def test_a_bad_package_is_refused_with_its_file_and_cause(self):
        for cause, change in (
                ("is no package", {"problem.yaml": None}),
                ("problem.yaml: line 2: ", {"problem.yaml": "a: b\n c: d: e"}),
                ("problem.yaml: found no keys", {"problem.yaml": "words"}),
                ("problem.yaml: found over", {"problem.yaml": "a: &a [*a]"}),
                ('found "lots" for memory', {"problem.yaml": "limits: {memory: lots}"}),
                ("a multi-pass problem", {"problem.yaml": "type: multi-pass"}),
                ('no flag "exact"', {"problem.yaml": "validator_flags: exact"}),
                ("output_validators: expected one program", {"problem.yaml": "validation: custom"}),
                ("data: found no .in file", {"data/sample/1.in": None}),
                ("1.in is not a legal input", {"data/sample/1.in": "1 100\n"}),
                ("v.py exited with status 0", {"input_validators/v.py": "pass"})):
            self.refuses(cause, KATTIS | change)
        self.refuses("a.py fails on", KATTIS | {"data/sample/1.ans": "4\n"}, exits=3)


class Polygon(PackageTest):
    def test_its_generators_checker_and_groups_are_used(self):
        self.check("pass", *self.package(POLYGON, "read a b; echo -$((a + b))"))
        for wrong, smallest in (("a + b + (a == 7)", "7 0\n"), ("(a + b) % 100", "50 50\n")):
            words = self.package(POLYGON, f"read a b; echo $(({wrong}))", cases=60)
            self.assertEqual(self.check("wrong-answer", *words)["input"], smallest)

    def test_its_time_limit_holds(self):
        words = ["--shrink-runs", 0, *self.package(POLYGON, "sleep 60")]
        self.assertIn("after 0.3 s", self.check("timeout", *words)["message"])

    def test_a_bad_package_is_refused_with_its_file_and_cause(self):
        for cause, old, new in (("problem.xml: line 11: mismatched tag", "</assets>", ""),
                                ("no <testset>", "testset", "other"),
                                ('found "soon" for time-limit', "300", "soon"),
                                ("nowhere.py, which is not there", "check.py", "nowhere.py"),
                                ("tests/001, which is not there", "%02d", "%03d"),
                                ('the generator of "make 7"', "gen 7", "make 7"),
                                ("runs each solution twice", 'count="1"', 'count="2"')):
            self.refuses(cause, POLYGON | {"problem.xml": XML.replace(old, new)})
