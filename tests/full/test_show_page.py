"""The page of `show --html`, in headless Chromium."""
import unittest

import browser
from harness import ROOT, CommandTest

TIE = ROOT / "fuzz/regressions/shark/tie-break.in"


@unittest.skipUnless(browser.is_installed(), "chromium and chromedriver are not installed")
class ShowPageTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = browser.Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *words, **options):
        self.lockstep("show", *words, "--html", "page.html", **options)
        self.browser.open(self.folder / "page.html")

    def assert_frame(self, position):
        self.assertEqual(self.browser.texts("#position"), [f"frame {position}"])

    def test_keys_and_buttons_step_and_stop_at_the_ends(self):
        self.open("shark", TIE)
        for key, frame in [("left", 0), ("right", 1), ("right", 2), ("left", 1), ("end", 9),
                           ("right", 9), ("up", 0), ("down", 9), ("home", 0), ("d", 0)]:
            self.browser.press(key)
            self.assert_frame(f"{frame} of 9")
        for button, frame in [("#next", 1), ("#next", 2), ("#back", 1)]:
            self.browser.click(button)
            self.assert_frame(f"{frame} of 9")

    def test_an_arrow_key_steps_once_when_the_slider_has_the_focus(self):
        self.open("shark", TIE)
        self.browser.evaluate("document.getElementById('slider').focus()")
        self.browser.press("right")
        self.assert_frame("1 of 9")

    def test_the_chosen_group_is_outlined(self):
        self.open("shark", TIE)
        self.assertEqual(self.browser.texts("#stage .marked"), [])
        self.browser.press("right")
        self.assertEqual(self.browser.texts("#stage .marked"), ["2", "0"])
        self.assertEqual(self.browser.evaluate(
            "getComputedStyle(document.querySelector('#stage .marked')).outlineStyle"), "solid")

    def test_a_cleared_row_is_outlined(self):
        self.open("monomino", stdin="2\n2 0 0\n2 0 2\n")
        for _ in range(10):
            if "it clears" in self.browser.texts("#stage figcaption")[0]:
                break
            self.browser.press("right")
        self.assertEqual(self.browser.texts("#stage tr:last-child .marked"), list("<><>"))

    def test_cells_that_differ_are_highlighted(self):
        self.open("shark", TIE, "--engine", "mutant:no-tie-break")
        self.assertEqual(self.browser.texts("#stage .differs"), [])
        self.browser.press("d")
        self.assertEqual(self.browser.texts("#verdict"), ["The engines differ here."])
        self.browser.press("right")
        self.assertEqual(self.browser.texts("#stage .differs"), list("01.." + "..20"))

    def test_a_file_name_stays_text(self):
        name = "<img src=x onerror=document.title='changed'>.in"
        self.write(name, TIE.read_text())
        self.open("shark", name)
        self.assertEqual(self.browser.texts("h1, title"), [f"shark: {name}"] * 2)
        self.assertEqual(self.browser.texts("img"), [])
