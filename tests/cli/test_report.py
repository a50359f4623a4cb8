"""`report` merges shards. tests/full has the page in a browser."""
import shutil

from campaigning import TOY, CampaignTest, fault, snapshot


class Report(CampaignTest):
    program = TOY

    def shard(self, name, shard, *words, seed=1, **options):
        return self.fuzz("--dir", name, "--shard", shard, "--seed", seed, "--cases", 300, *words,
                         **options)

    def test_missing_shards_are_named(self):
        self.shard("a", "1/5")
        self.shard("b", "4/5")
        done = self.lockstep("report", "a", "b")
        self.assertIn("missing from the totals: 0, 2 to 3", done.stderr)
        self.assertEqual(self.json("report", "a", "b")["missing_shards"],
                         [{"from": 0, "to": 0}, {"from": 2, "to": 3}])

    def test_repeated_and_mismatched_shards_are_refused(self):
        self.shard("a", "0/2")
        shutil.copytree(self.folder / "a", self.folder / "copy")
        self.shard("seed", "1/2", seed=2)
        self.shard("count", "1/3")
        self.refused("both shard 0/2", "report", "a", "copy")
        self.refused("seeds are 1 and 2", "report", "a", "seed")
        self.refused("shards 0/2 and 1/3", "report", "a", "count")

    def test_shards_of_different_builds_stay_apart(self):
        self.shard("a", "0/2")
        self.shard("b", "1/2", **fault("other-generator"))
        self.assertIn("a and b are mismatched", self.lockstep("report", "a", "b").stderr)
        self.assertEqual([it["cases"] for it in self.json("report", "a", "b")["segments"]],
                         [150, 150])

    def test_findings_of_one_kind_are_merged(self):
        counts = [self.shard(it, f"{it}/2", "--keep-going", exits=1, **fault("wrong"))
                  ["findings"][0]["count"] for it in range(2)]
        before = snapshot(self.folder)
        result = self.json("report", 0, 1, exits=1)
        self.assertEqual([it["count"] for it in result["findings"]], [sum(counts)])
        self.assertEqual([it["status"] for it in result["shards"]], ["finished"] * 2)
        self.assertEqual(snapshot(self.folder), before)

    def test_a_folder_without_a_campaign_is_refused(self):
        self.refused("no such folder", "report", "nowhere")
        self.refused("no state.json", "report", ".")

    def test_a_program_s_text_stays_text(self):
        self.fuzz("--dir", "<b>", exits=1, **fault("throw"))
        done = self.lockstep("report", "<b>", "--html", "page.html", exits=1)
        page = (self.folder / "page.html").read_text()
        self.assertIn("&lt;script&gt;", page)
        for text in ("<script", "<b>", "\x1b"):
            self.assertNotIn(text, page)
        self.assertNotIn("\x1b", done.stdout)
