"""The likely cause that `check` gives for a failure, and the cure that it offers."""
from checking import CheckTest, require
from solutions import Bug

ONE_BLOCK = "1\n1 0 0\n"  # in monomino2, the answer is 0 and 2


class HintTest(CheckTest):
    def assert_hint_and_cure(self, bug, verdict, *cure, cases=4):
        source = bug.write(self.folder)
        options = ["monomino2", source, "--cases", cases, "--shrink-runs", "0", "--no-sanitize"]
        [hint] = self.check(verdict, *options)["hints"]
        self.assertIn(" ".join(cure), hint.replace('"', ""))
        self.check("pass", *options, *cure)

    def test_debug_text(self):
        self.assert_hint_and_cure(Bug("monomino2.c", "++score;", '++score, puts("cleared 1");'),
                                  "wrong-answer", "--ignore-debug")

    def test_a_local_file_in_c(self):
        bug = Bug("monomino2.c", 'if (scanf("%d", &blocks) != 1) return 1;',
                  'freopen("data/b.txt", "r", stdin); if (scanf("%d", &blocks) != 1) return 0;')
        self.assert_hint_and_cure(bug, "wrong-answer", "--input-name", "data/b.txt")

    def test_a_local_file_in_python(self):
        bug = Bug("monomino2.py", "import sys", "import os, sys\nsys.stdin = "
                  "open(os.path.join(os.path.dirname(__file__), 'in' + '.txt'))")
        self.assert_hint_and_cure(bug, "crash", "--input-name", "in.txt", cases=1)

    def test_a_file_that_is_not_opened_gets_no_hint(self):
        bug = Bug("monomino2.c", "return 0;",
                  '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n'
                  'return puts("0") < 0;')
        result = self.check("wrong-answer", "monomino2", bug.write(self.folder), "--no-sanitize",
                            "--shrink-runs", "4")
        self.assertEqual(result["hints"], [])

    def on_one_block(self, verdict, name, source, *options):
        self.write(name, source)
        return self.check(verdict, "monomino2", name, "--input", self.write("case.in", ONE_BLOCK),
                          "--shrink-runs", 0, "--no-sanitize", *options)

    def test_a_file_that_is_already_supplied_gets_no_hint(self):
        result = self.on_one_block("wrong-answer", "a.py", "print(open('in.txt').read(1), 5)",
                                   "--input-name", "in.txt")
        self.assertEqual(result["hints"], [])

    def test_a_missing_file_is_hinted_though_the_program_would_crash_later(self):
        result = self.on_one_block("crash", "a.py", "open('input.txt')\n1 / 0")
        self.assertIn("--input-name input.txt", result["hints"][0].replace('"', ""))

    def test_a_label_between_the_numbers(self):
        source = "print(0, 'tiles:', 2, sep='\\n')"
        [hint] = self.on_one_block("wrong-answer", "a.py", source)["hints"]
        self.assertIn("--ignore-debug", hint)
        self.on_one_block("pass", "a.py", source, "--ignore-debug")

    def test_the_headline_has_the_tokens_that_were_compared(self):
        result = self.on_one_block("wrong-answer", "a.py", "print('step 1 of 1\\n0\\n3')",
                                   "--ignore-debug")
        self.assertEqual(result["message"], 'wrong-answer: expected "0 2", got "0 3"')

    def test_common_errors_have_a_cause_and_a_cure(self):
        require("g++")
        for verdict, name, source, hint in [
                ("compile-error", "a.cpp", "int main() { std::vector<int> v; }",
                 "#include <vector>"),
                ("compile-error", "a.cpp", '#include "stdafx.h"', "stdafx.h"),
                ("compile-error", "a.cpp", 'int main() { scanf_s(""); }', "Use scanf"),
                ("compile-error", "a.c", 'int main() { scanf_s(""); }', "Use scanf"),
                ("crash", "a.py", "import no_such_module", "no_such_module"),
                ("crash", "a.py", "for t in range(int(input())):\n"
                 "    [input() for _ in range(int(input()))]\n    print(f'#{t + 1} 0 2')",
                 "number of test cases")]:
            with self.subTest(source):
                self.assertIn(hint, self.on_one_block(verdict, name, source)["hints"][0])
