"""The page of `report --html`, in a browser."""
import unittest

import browser
from campaigning import TOY, CampaignTest, fault


@unittest.skipUnless(browser.is_installed(), "needs chromium and chromedriver")
class ReportPage(CampaignTest):
    def open_report(self, *folders):
        self.lockstep("report", *folders, "--html", "report.html", exits=1)
        page = browser.Browser()
        self.addCleanup(page.close)
        page.open(self.folder / "report.html")
        self.assertEqual(page.evaluate("performance.getEntriesByType('resource').length"), 0)
        return page

    def test_it_has_the_totals_the_plots_and_the_boards(self):
        for shard in range(2):
            self.fuzz("monomino", "--engine", "mutant:split-domino", "--keep-going", "--seed", 1,
                      "--time", "2s", "--shard", f"{shard}/2", "--dir", shard, exits=1)
        page = self.open_report(0, 1)
        result = self.json("report", 0, 1, exits=1)
        self.assertIn(result["digest"], page.texts(".totals")[0])
        self.assertEqual(page.texts(".finding .input"), [it["input"] for it in result["findings"]])
        self.assertEqual(page.texts(".finding figcaption")[:2], ["oracle", "mutant:split-domino"])
        self.assertTrue(page.texts(".finding td.marked"))
        sizes = page.evaluate("[...document.querySelectorAll('polyline')]"
                              ".map(line => [line.getBBox().width, line.getBBox().height])")
        self.assertEqual(len(sizes), 2)
        for width, height in sizes:
            self.assertTrue(100 < width < 480 and 0 < height < 224, sizes)

    def test_a_program_s_text_stays_text(self):
        self.program = TOY
        self.fuzz("--dir", "<img src=x>", exits=1, **fault("throw"))
        page = self.open_report("<img src=x>")
        self.assertEqual(page.evaluate("document.title"), "Campaign: 1 finding")
        self.assertEqual(page.texts("script, img"), [])
        self.assertIn("<script>", page.texts(".finding h3")[0])
