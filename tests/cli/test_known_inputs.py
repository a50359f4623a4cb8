"""Examples, seeds, dictionaries and raw files."""
import os
import re
import shutil
import unittest

from harness import PROGRAMS, CommandTest, unless_sanitized


class InputTest(CommandTest):
    program = PROGRAMS / "input-properties"

    def run_test(self, name, exits=1, **environment):
        done = self.lockstep("--gtest_filter=" + name, exits=exits, env=os.environ | environment)
        return " ".join((done.stdout + done.stderr).split())

    def fuzz(self, name, *words, cases=100, exits=1, **environment):
        return self.json("fuzz", name, "--cases", cases, "--seed", 1, "--jobs", 1, *words,
                         exits=exits, env=os.environ | environment)


class Examples(InputTest):
    def test_they_run_first_and_shrink(self):
        for pool in ({}, {"POOL": "1"}):
            output = self.run_test("Examples.Shrink", **pool)
            self.assertIn("found in example 2", output)
            self.assertIn('number = 1001; std::vector<std::string> words = {"needle"};', output)
        self.run_test("Examples.Shrink", exits=0, ODD="mended")
        self.assertIn("(86753)", self.run_test("Examples.Agree"))

    def test_one_that_no_domain_gives_still_runs(self):
        output = self.run_test("Examples.RunAsTheyAre")
        self.assertIn('text = "a needle";', output)
        self.assertIn("is not shrunk", output)

    def test_its_finding_is_fixed_only_if_it_has_run(self):
        for how, exits, status in (("", 1, "open"), ("changed", 1, "unchecked"),
                                   ("mended", 0, "fixed")):
            result = self.fuzz("Examples.RunAsTheyAre", "--dir", "d", exits=exits, ODD=how)
            self.assertEqual([(it["status"], it["origin"]) for it in result["findings"]],
                             [(status, "example 1")])

    def test_they_are_exactly_as_written(self):
        self.assertIn(r'efg", 8); std::pair<int, int> both', self.run_test("*.KeepTheirNuls"))
        self.assertIn("is not shrunk", self.run_test("Examples.AreNotOnlyEqual"))

    def test_the_search_edits_them(self):
        self.assertIn('"version=aaaaa;checked"', self.run_test("Examples.AreEdited"))
        self.run_test("Examples.AreEdited", exits=0, LOCKSTEP_GUIDANCE="off")

    def test_one_that_is_rejected_is_no_pass(self):
        self.assertRegex(self.run_test("Examples.AreRejected"), "example 1.*rejected by assume")

    def test_calls_have_them(self):
        self.assertEqual(re.findall(r"= (\S+); (?:to try|printed)", self.run_test("Calls.*")),
                         ['"needle"', "86753", '"ZEBRA"'])


class Seeds(InputTest):
    def test_a_failing_seed_is_named_and_shrunk(self):
        for number in range(10_000):
            self.write(f"in/{number % 7}/{number}", b"\xff\xfe\0hay %d" % number)
        self.write("in/6/z/last.bin", b"\0\x80 a needle \xff")
        os.mkfifo(self.folder / "in/pipe")
        os.symlink(self.folder, self.folder / "in/loop")
        finding, = self.fuzz("Files.Bytes", "--seeds", "in")["findings"]
        self.assertEqual(finding["origin"], "the seed in/6/z/last.bin")
        self.assertIn("{110, 101, 101, 100, 108, 101}", finding["input"])

    def test_a_test_names_its_own(self):
        self.assertIn('"ZEBRA"', self.run_test("Files.HaveSeeds"))
        self.lockstep("prove", "Files.HaveSeeds", "--up-to", 1, exits=1)
        self.write("in/a", "crash")
        for pool in ({}, {"POOL": "1"}):
            self.assertIn("signal 6", self.run_test("Files.Bytes", LOCKSTEP_SEEDS="in", **pool))
        self.run_test("Files.TakeNone", exits=0, LOCKSTEP_SEEDS="in")

    @unless_sanitized
    def test_a_megabyte_works_and_one_past_the_limit_is_named(self):
        self.write("in/huge", b"x" * 2_000_001)
        self.write("in/large", b"x" * 2**20)
        result = self.fuzz("Files.HaveSeeds", "--seeds", "in", "--keep-going")
        warning, = result["warnings"]
        self.assertIn("in/huge: found 2,000,001 bytes", warning)
        self.write("report", b"x" * 2**20 + b"ZEBRA")
        finding, = self.json("replay", "Files.HaveSeeds", "--raw", "report", exits=1)["findings"]
        self.assertEqual(finding["size"], 2 * (2**20 + 5) + 1)
        self.refused("at most 2,000,000", "replay", "Files.Bytes", "--raw", "in/huge")

    def test_those_outside_the_domain_run_as_they_are(self):
        self.write("in/1", b"\xff")
        self.write("in/2", "unwanted")
        warning, = self.fuzz("Files.Short", "--seeds", "in", exits=0)["warnings"]
        self.assertRegex(warning, "1 rejected by assume.*; 1 checked but not edited")
        self.write("in/3", "a long needle")
        finding, = self.fuzz("Files.Short", "--seeds", "in")["findings"]
        self.assertIn('"a long needle"', self.lockstep("replay", "Files.Short", finding["path"],
                                                       exits=1).stdout)

    def test_refusals(self):
        (self.folder / "empty").mkdir()
        self.write("in/a", "a")
        self.refused("no file", "fuzz", "Files.Bytes", "--seeds", "empty")
        self.refused("No such file", "fuzz", "Files.Bytes", "--seeds", "missing")
        self.refused("needs a property with a string", "fuzz", "Files.TakeNone", "--seeds", "in")
        self.refused("needs a property with a string", "replay", "Files.TakeNone", "--raw", "in/a")


class Dictionaries(InputTest):
    def test_its_words_are_used(self):
        self.fuzz("Files.Bytes", cases=5000, exits=0)
        text = '# SQL\r\n\r\nkeyword@1 = "SELECT"\r  "\\"\\\\\\xFe"  \r\n'
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("words", text.encode(encoding))
            self.fuzz("Files.Bytes", "--dict", "words", cases=5000)

    def test_a_bad_one_gets_its_line_and_the_cause(self):
        for line, cause in (("SELECT", 'name="word"'), ('a="b', "closing quote"),
                            (r'"\q"', "escapes"), (r'"\x4"', "escapes"), (r'"a\"', "escapes")):
            self.write("words", f'"fine"\n\n{line}\n')
            done = self.refused("words: line 3: ", "fuzz", "Files.Bytes", "--dict", "words")
            self.assertIn(cause, done.stderr)


class RawFiles(InputTest):
    def test_one_is_checked_and_shrunk(self):
        self.write("report", b"\xef\xbb\xbf it will crash\r\n")
        self.write("fine", "")
        self.lockstep("replay", "Files.Bytes", "--raw", "fine")
        done = self.lockstep("replay", "Files.Bytes", "--raw", "report", "--shrink", exits=1)
        self.assertIn("{99, 114, 97, 115, 104}", done.stdout)

    def test_a_corpus_and_a_finding_are_written_out(self):
        self.write("in/a", b"\0\xff hay")
        self.write("in/b", "a needle")
        self.fuzz("Files.Bytes", "--seeds", "in", "--dir", "d", "--keep-going")
        self.lockstep("export", "Files.Bytes", "d", "--out", "out")
        self.assertIn(b"\0\xff hay", [it.read_bytes() for it in self.folder.glob("out/corpus/*")])
        self.assertEqual([it.read_bytes() for it in self.folder.glob("out/findings/*")],
                         [b"needle"])
        self.lockstep("report", "d", "--html", "page.html", exits=1)
        page = (self.folder / "page.html").read_text()
        self.assertEqual(re.findall(r'(href="#|id=")finding-1"', page), ['href="#', 'id="'])


@unittest.skipUnless(shutil.which("gcovr") and (PROGRAMS / "counted-properties").exists(),
                     "needs g++ and gcovr")
class Coverage(InputTest):
    program = PROGRAMS / "counted-properties"

    def test_the_page_has_the_lines_that_the_corpus_reaches(self):
        self.write("in/a", "a seed")
        self.write("in/b", "crash")
        self.write("in/c", "another")
        self.fuzz("Counted.Kinds", "--seeds", "in", "--dir", "d", "--keep-going")
        output = self.lockstep("coverage", "d").stdout
        self.assertIn("1 died", output)
        self.assertIn("(5 out of 6)", output)
        page, = self.folder.glob("coverage/index.counted_code.cpp*.html")
        self.assertRegex(page.read_text(), "uncoveredLine.*never reached")
        self.run_test("Counted.*", exits=0, LOCKSTEP_REPLAY="d")
        self.program = PROGRAMS / "input-properties"
        self.refused("--coverage", "coverage", "d")
