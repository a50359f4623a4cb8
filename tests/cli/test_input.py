"""Input as people really have it, and refusals that name their cause."""
from harness import CommandTest

GRID = "3 2\n1 1 -1\n0 2 2\n1 -1 2\n"
BLOCKS = "3\n2 0 0\n1 1 0\n2 2 2\n"


def forms_of(text):
    yield "UTF-8 with a BOM", text.encode("utf-8-sig")
    yield "UTF-16 LE", ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le")
    yield "UTF-16 BE", ("\ufeff" + text).encode("utf-16-be")
    yield "no final newline", text.rstrip()
    yield "blank lines", "\n \n" + text.replace("\n", "\n\n")
    yield "brackets", "[[" + text.rstrip().replace(" ", ", ").replace("\n", "],\n[") + "]]"
    yield "a Unicode minus", text.replace("-", "\u2212")
    for ending in ("\r\n", "\r", " "):
        yield f"lines ending in {ending!r}", text.replace("\n", ending)
    for gap in ("\t", "\u00a0", ",", "; "):
        yield f"gaps of {gap!r}", text.replace(" ", gap)


class Accepted(CommandTest):
    def test_every_form_reads_as_the_clean_file(self):
        for game, text in (("shark", GRID), ("monomino", BLOCKS)):
            clean = self.lockstep("solve", game, stdin=text).stdout
            for name, form in forms_of(text):
                with self.subTest(game=game, form=name):
                    done = self.lockstep("solve", game, self.write("case", form))
                    self.assertEqual((done.stdout, done.stderr), (clean, ""))

    def test_titles_are_skipped_with_a_note(self):
        titles = ("Sample Input 1", "예제 입력 1 \n\n복사", "・Sample 1", "・1番", "㉠ 1", "㈜", "㉑ 예제",
                  "゠゠゠", "฿ 1 price")
        files = [f"{title}\n{BLOCKS}".encode() for title in titles]
        files += [f"{title}\r\n{BLOCKS}".encode("cp949") for title in ("예제 입력 1", "첫 1", "똠")]
        files += [f"{title}\n{BLOCKS}".replace(" ", "\xa0").encode("cp1252")
                  for title in ("Ärger 1", "» Exemple 1")]
        for content in files:
            done = self.lockstep("solve", "monomino", self.write("case", content))
            self.assertEqual(done.stdout, "1\n6\n")
            self.assertIn("skipped the title", done.stderr)

    def test_a_million_blocks(self):
        path = self.write("long.in", "1000000\n" + "2 0 0\n2 0 2\n" * 500000)
        self.assertEqual(self.lockstep("solve", "monomino", path).stdout, "500000\n4\n")


class Refused(CommandTest):
    def test_each_refusal_has_the_file_the_line_and_the_cause(self):
        for game, text, line, cause in (
                ("shark", "", 1, "too few numbers"),
                ("shark", "2 1\n1 1\n1\n", 3, "too few numbers"),
                ("shark", "1 1\n1\n\n1\n", 4, "too many numbers"),
                ("shark", "2 2\r1 1\r1 3\r", 3, "found 3, expected"),
                ("shark", "21 1\n", 1, "found 21, expected"),
                ("shark", "1 1\n1.5\n", 2, "not a whole number"),
                ("shark", "1 1\n99999999999999999999\n", 2, "overflows"),
                ("shark", "1 1\n4294967297\n", 2, "found 4294967297"),
                ("shark", b"\x7fELF\x02\x01\x00", 1, "binary"),
                ("monomino", "2\n1 0 0\n2 0 3\n", 3, "red square"),
                ("monomino", "1\n3 3 0\n", 2, "red square"),
                ("monomino", "1\n4 0 0\n", 2, "found 4, expected"),
                ("monomino", "1000001\n", 1, "1000000"),
                ("monomino", "1000000\n1 0 0\n", 2, "too few numbers")):
            with self.subTest(text=text):
                self.write("my case", text)
                for command in ("solve", "replay"):
                    done = self.refused(cause, command, game, "my case")
                    self.assertIn(f"my case, line {line}: found ", done.stderr)

    def test_a_line_of_data_is_never_taken_for_a_title(self):
        lines = [line.encode() for line in ("–1 2", "−1 2", "−1 x", "–1 x", "１ ２", "١ ٢", "• 3 2",
                                            "\u200b3 2", "\u30003 2", "\ufffd3 x")]
        lines += [line.encode("cp949") for line in ("１ ２", "－1 2", "\u30003 2")]
        lines += [line.encode("cp1252") for line in ("–1 2", "–1 x", "•\xa03 2")]
        for line in lines:
            with self.subTest(line=line):
                path = self.write("case", line + b"\n" + BLOCKS.encode())
                self.refused("line 1: found", "solve", "monomino", path)

    def test_damaged_utf16(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            self.write("case", f"\ufeffSample \ud800\n{BLOCKS}".encode(encoding, "surrogatepass"))
            self.refused("case: found half of a character", "solve", "monomino", "case")

    def test_a_file_over_64_mib(self):
        with open(self.folder / "huge", "wb") as file:
            file.truncate((64 << 20) + 1)
        self.refused("64 MiB", "solve", "shark", "huge")

    def test_a_bad_file_does_not_stop_the_others(self):
        good = self.write("good", BLOCKS)
        done = self.lockstep("solve", "monomino", good, "absent", good, exits=2)
        self.assertEqual(done.stdout, "1\n6\n" * 2)
        self.assertIn("absent: No such file", done.stderr)

    def test_control_codes_are_not_repeated(self):
        done = self.refused("\\x1b[2J", "solve", "shark", self.write("\x1b[2J", "1 1 \x1b"))
        self.assertNotIn("\x1b", done.stderr)
