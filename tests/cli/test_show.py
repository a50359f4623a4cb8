"""`show` in a terminal, and what its page holds. tests/full drives the page in a browser."""
import os
import pty
import re
import subprocess

from harness import ROOT, CommandTest

TIE = ROOT / "fuzz/regressions/shark/tie-break.in"
SPLIT = ROOT / "fuzz/regressions/monomino/split-domino.in"
CASCADE = ROOT / "fuzz/regressions/monomino/missed-cascade.in"


class TerminalTest(CommandTest):
    def test_every_phase_is_drawn_and_the_chosen_group_is_bracketed(self):
        text = self.lockstep("show", "shark", TIE).stdout
        self.assertEqual(re.findall("after the ([a-z]+(?: gravity)?)", text),
                         ["removal", "first gravity", "turn", "second gravity"] * 2)
        self.assertEqual(re.findall(r"\[.*?\]", text), ["[2 0]", "[0 1]"])
        self.assertTrue(text.endswith("oracle answers 8\n"), text)
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_a_cleared_row_is_bracketed(self):
        for game in ("monomino", "monomino2"):
            text = self.lockstep("show", game, stdin="2\n2 0 0\n2 0 2\n").stdout
            self.assertIn("as it clears 1 row", text)
            self.assertRegex(text, r"9 \[[<o] [>o] [<o] [>o]\]")
            self.assertIn("oracle answers 1 4\n", text)

    def test_cells_that_differ_are_bracketed_on_both_sides(self):
        text = self.lockstep("show", "shark", TIE, "--engine", "mutant:no-tie-break",
                             "--from", 2, "--frames", 1).stdout
        self.assertEqual([" ".join(line.split()) for line in text.splitlines()], [
            "frame 2: round 1, after the first gravity ** DIFFERENT **",
            "oracle mutant:no-tie-break",
            "[0]# # [.]# #", "[1 . .] [. 2 0]", "2 # # 2 # #", "score 4 score 4", "",
            "oracle answers 8", "mutant:no-tie-break answers 13",
            "they first differ in frame 1: round 1, after the removal"])

    def test_it_finds_the_difference_that_replay_does_even_if_the_pictures_are_alike(self):
        run = ("monomino", self.write("case.in", "2\n2 0 0\n2 0 2\n"), "--engine",
               "mutant:link-not-cleared")
        shown = self.lockstep("show", *run).stdout.splitlines()[-1].split(": ")[1]
        self.assertIn(f"differs from oracle in {shown}\n",
                      self.lockstep("replay", *run, exits=1).stdout)

    def test_a_correct_engine_agrees_throughout(self):
        text = self.lockstep("show", "shark", TIE, "--engine", "bitboard").stdout
        self.assertIn("they agree in frames 0 to 9", text)
        self.assertNotIn("DIFFERENT", text)

    def test_an_engine_without_frames_gives_its_answer(self):
        text = self.lockstep("show", "monomino", SPLIT, "--engine", "table").stdout
        self.assertIn("table answers 1 11\ntable reports no frames", text)

    def test_an_engine_that_dies_leaves_the_oracle_drawn(self):
        for name, fate in [("crash", "crashed"), ("hang", "did not finish")]:
            text = self.lockstep("show", "monomino", CASCADE, "--engine", f"mutant:{name}",
                                 exits=1).stdout
            self.assertIn("after the fall", text)
            self.assertIn(f"oracle answers 3 6\nmutant:{name} {fate}", text)

    def test_a_part_says_how_to_see_the_rest(self):
        done = self.lockstep("show", "shark", TIE, "--frames", 3)
        self.assertNotIn("after the turn", done.stdout)
        self.assertIn("--from 3", done.stderr)

    def test_colour_needs_a_terminal_and_yields_to_no_color(self):
        self.assertNotIn("\x1b", self.lockstep("show", "shark", TIE).stdout)
        for no_color, coloured in [({}, True), ({"NO_COLOR": "1"}, False)]:
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            subprocess.run(self.command("show", "shark", TIE, "--frames", 1), stdout=theirs,
                           stderr=subprocess.DEVNULL, env={"TERM": "xterm", **no_color}, check=True)
            text = b""
            while b"answers" not in text:
                text += os.read(ours, 4096)
            self.assertEqual(b"\x1b[" in text, coloured)

    def test_bad_input_names_its_cause(self):
        self.refused("missing.in", "show", "shark", "missing.in")
        self.refused("bad.in", "show", "shark", self.write("bad.in", "1 1\n7\n"))
        self.refused("past the last frame, 9", "show", "shark", TIE, "--from", 10)
        self.refused("--frames", "show", "shark", TIE, "--frames", 0)
        self.refused("turbo", "show", "shark", TIE, "--engine", "turbo")


class PageTest(CommandTest):
    def page(self, *words):
        self.lockstep("show", *words, "--html", "page.html")
        return (self.folder / "page.html").read_text()

    def test_it_holds_every_frame_and_needs_nothing_else(self):
        page = self.page("shark", TIE)
        self.assertEqual(re.findall(r'data-frame="(\d+)"', page), list("0123456789"))
        self.assertEqual(re.findall(r'(?:src|href)="(.*?)"|url\(|@import', page), ["data:,"])

    def test_a_file_name_stays_text(self):
        page = self.page("shark", self.write("<img src=x>{0}.in", TIE.read_text()))
        self.assertIn("&lt;img src=x&gt;{0}.in", page)
        self.assertNotIn("<img", page)

    def test_a_page_too_short_for_the_play_holds_the_first_difference(self):
        page = self.page("monomino", SPLIT, "--engine", "mutant:split-domino", "--frames", 4)
        self.assertEqual(re.findall(r'data-frame="(\d+)"( data-differs)?', page),
                         [("17", ""), ("18", ""), ("19", " data-differs"), ("20", " data-differs")])

    def test_the_input_is_never_overwritten(self):
        case = self.write("case.in", TIE.read_text())
        self.refused("overwrite", "show", "shark", "case.in", "--html", case)
        self.assertEqual(case.read_text(), TIE.read_text())

    def test_a_page_that_cannot_be_written_is_an_error(self):
        self.refused("no/page.html", "show", "shark", TIE, "--html", "no/page.html", exits=3)
