"""Sources in each language, and commands, as people really have them."""
import os
import re
import shutil
import subprocess
import sys

from checking import ONE_CELL, CheckTest, require
from harness import LOCKSTEP
from solutions import SOLUTIONS

KOREAN = "초록색 보드와 똠방각하"  # 똠 is in CP949, but not in EUC-KR


class LanguageTest(CheckTest):
    def accepts(self, source, tool, *options, comment="//", encoding="utf-8"):
        """A correct solution passes, with Hangul and a space in its name, and in a comment."""
        require(tool)
        game, extension = source.split(".")
        text = f"{comment} {KOREAN}\n" + (SOLUTIONS / source).read_text()
        path = self.folder / f"내 풀이 $(1).{extension}"
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        result = self.check("pass", game, path.name, "--cases", "3", *options)
        self.assertEqual(result["cases"], 3)
        self.assertEqual(list(self.folder.iterdir()), [path], "nothing is built beside the source")

    def test_c(self):
        self.accepts("monomino2.c", "gcc", encoding="cp949")

    def test_cpp(self):
        self.accepts("monomino.cpp", "g++", "--no-sanitize", encoding="cp949")

    def test_python(self):
        self.accepts("monomino2.py", "python3", comment="#")

    def test_java(self):
        self.accepts("monomino2.java", "javac")

    def test_rust(self):
        self.accepts("monomino2.rs", "rustc")

    def test_javascript(self):
        self.accepts("monomino2.js", "node")

    def test_python_that_names_its_encoding(self):
        self.accepts("monomino2.py", "python3", comment="# coding: cp949\n#", encoding="cp949")

    def test_other_languages_in_cp949_are_told_the_cause(self):
        for name, tool, comment in (("a.py", "python3", "#"), ("b.py", "python3", "\n\n\n#"),
                                    ("a.java", "javac", "//"), ("a.rs", "rustc", "//")):
            with self.subTest(name):
                require(tool)
                self.write(name, f"{comment} {KOREAN}\n".encode("cp949"))
                hint = self.check("compile-error", "shark", name)["hints"][0]
                self.assertIn("not in UTF-8", hint)

    def test_python_imports_its_neighbours_but_never_in_place_of_the_library(self):
        shutil.copy(SOLUTIONS / "monomino2.py", self.folder / "helper.py")
        self.write("heapq.py", "raise SystemExit('another exercise')")
        self.write("main.py", "import heapq, helper")
        self.check("pass", "monomino2", "main.py", "--cases", "1")

    def test_of_several_java_classes_main_is_started(self):
        require("javac")
        prints = "class %s { public static void main(String[] a) { System.out.println(%d); } }"
        self.write("a.java", prints % ("Scratch", 1) + prints % ("Main", 0))
        self.check("pass", "shark", "a.java", "--input", self.write("case.in", ONE_CELL))

    def test_java_without_a_class_runs_or_asks_for_a_newer_jdk(self):
        require("javac")
        self.write("a.java", "void main() { System.out.println(0); }")
        words = ["shark", "a.java", "--input", self.write("case.in", ONE_CELL)]
        version = subprocess.check_output(["javac", "--version"], text=True)
        if int(re.search(r"\d+", version)[0]) >= 25:
            self.check("pass", *words)
        else:
            self.assertIn("Java 25", self.check("compile-error", *words)["hints"][0])

    def test_a_colon_in_the_temporary_folder(self):
        (self.folder / "a:b").mkdir()
        environment = {**os.environ, "TMPDIR": f"{self.folder}/a:b"}
        for extension, tool in dict(c="gcc", py="python3", java="javac", rs="rustc").items():
            with self.subTest(extension):
                require(tool)
                result = self.check("pass", "monomino2", SOLUTIONS / f"monomino2.{extension}",
                                    "--cases", 1, env=environment)
                self.assertEqual(result["warnings"], [])

    def test_cpp_defaults_flags_local_headers_and_utf16(self):
        require("g++")
        shutil.copy(SOLUTIONS / "shark.cpp", self.folder / "solution.h")
        (self.folder / "main.cpp").write_text(
            "static_assert(__cplusplus == 201703L && ONLINE_JUDGE && __OPTIMIZE__ && SUM == 3);\n"
            '#include "solution.h"\n', encoding="utf-16")
        self.check("pass", "shark", "main.cpp", "--cases", "2", "--no-sanitize",
                   "--compile-flags", '-Wall "-DSUM=1 + 2"')

    def test_compile_errors_are_shown(self):
        for name, tool, text in [("bad.c", "gcc", "int main() { return oops; }"),
                                 ("bad.py", "python3", "oops oops"),
                                 ("bad.js", "node", "oops oops")]:
            with self.subTest(name):
                require(tool)
                self.write(name, text)
                self.assertIn("oops", self.check("compile-error", "shark", name)["message"])
                self.assert_refused([name], "compile-error", "oops")

    def test_a_missing_toolchain_is_named(self):
        self.write("main.rs", "fn main() {}")
        result = self.explain("shark", "main.rs", env={"PATH": str(self.folder)}, exits=2)
        self.assertIn("Rust needs rustc", result.stderr)

    def test_a_shim_is_resolved_once(self):
        (self.folder / "bin").mkdir()
        calls = self.folder / "calls"
        shim = self.write("bin/python3",
                          f'#!/bin/sh\necho >> "{calls}"\nexec "{sys.executable}" "$@"\n')
        shim.chmod(0o755)
        shutil.copy(SOLUTIONS / "monomino2.py", self.folder)
        path = f"{shim.parent}{os.pathsep}{os.environ['PATH']}"
        for program in (["monomino2.py"], ["--", "python3", "monomino2.py"],
                        ["--", "python3", "./monomino2.py"]):
            with self.subTest(program):
                calls.write_text("")
                self.check("pass", "monomino2", "--cases", "2", *program, env={"PATH": path})
                self.assertEqual(calls.read_text(), "\n")

    def test_arguments_reach_a_command_untouched(self):
        words = ["[1,2]", "--json", "", "$(x) *", "--", "shark"]
        (self.folder / "shark").mkdir()
        result = self.check("wrong-answer", "shark", "--shrink-runs", "0",
                            "--", "printf", "<%s>", *words)
        self.assertEqual(result["actual"], "".join(f"<{word}>" for word in words))

    def test_bad_usage_names_its_cause(self):
        self.write("notes.txt", "")
        self.write("bad.in", "1 1\n7\n")
        self.write("no-header", "echo 0\n").chmod(0o755)
        for words, cause in [([], "give a source file"),
                             (["missing.cpp"], "missing.cpp"),
                             (["notes.txt"], "cannot tell the language"),
                             (["notes.txt", "--", "true"], "not both"),
                             (["--", "no-such-program"], "no such program"),
                             (["--", "./notes.txt"], "not executable"),
                             (["--", "no-header"], "write ./ before"),
                             (["--", "./no-header"], "#! line"),
                             (["--input", "bad.in", "--", "true"], "bad.in"),
                             (["--input-name", "../x", "--", "true"], "--input-name"),
                             (["--dir", "notes.txt", "--", "true"], "not a folder"),
                             (["--compile-flags", "-O3", "--", LOCKSTEP], "--compile-flags"),
                             (["--timeout", "soon", "--", "true"], "--timeout")]:
            with self.subTest(words):
                self.assert_refused(words, cause)

    def assert_refused(self, words, *causes):
        result = self.explain("shark", *words, exits=2)
        self.assertEqual(result.stdout, "")
        for cause in causes:
            self.assertIn(cause, result.stderr)
