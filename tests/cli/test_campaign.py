"""The same seed gives the same campaign, however it is divided or resumed."""
import json
import os
import pty
import shlex
import shutil
import subprocess

from campaigning import TOY, CampaignTest, fault, snapshot, totals
from harness import LOCKSTEP, PROGRAMS, ROOT, unless_sanitized


class SameCases(CampaignTest):
    @unless_sanitized
    def test_jobs_shards_and_resuming_leave_the_totals_alone(self):
        run = ("--seed", 5, "--cases", 100)
        whole = self.fuzz(*run, "--jobs", 1)
        self.assertEqual((whole["seed"], whole["cases"], whole["findings"]), ("5", 300, []))
        self.assertEqual(totals(self.fuzz(*run, "--jobs", 5)), totals(whole))

        self.fuzz("--seed", 5, "--cases", 77, "--dir", "resumed")
        self.assertEqual(totals(self.fuzz("--cases", 100, "--dir", "resumed")), totals(whole))

        for shard in range(3):
            self.fuzz(*run, "--shard", f"{shard}/3", "--dir", shard)
        merged = self.json("report", 2, 0, 1)
        self.assertEqual(totals(merged), totals(whole))
        self.assertEqual(merged["segments"], whole["segments"])

    def test_the_digest_depends_on_the_seed_and_not_on_the_engine(self):
        def run(seed, *words, **options):
            return totals(self.fuzz("shark", "--cases", 40, "--seed", seed, *words, **options))

        self.assertNotEqual(run(1), run(2))
        for mutant in ("mutant:crash", "mutant:clockwise"):
            self.assertEqual(run(1, "--engine", mutant, "--keep-going", exits=1), run(1))

    @unless_sanitized
    def test_the_cases_are_the_same_on_every_compiler_and_cpu(self):
        # Changing a generator changes this on purpose.
        self.assertEqual(self.fuzz("--seed", 1, "--cases", 300)["digest"], "0fc9ba66a28c37d8")

    @unless_sanitized
    def test_a_campaign_covers_every_transition_and_feature(self):
        for segment in self.fuzz("--seed", 3, "--cases", 4000, "--engine", "oracle")["segments"]:
            self.assertEqual(segment["never_reached"], [], segment["game"])
            if segment["game"] != "shark":
                self.assertEqual(segment["coverage"]["covered"], segment["coverage"]["points"])


class Findings(CampaignTest):
    def test_a_planted_bug_is_saved_shrunk_drawn_and_replayed(self):
        for game, mutant in (("monomino", "split-domino"), ("shark", "clockwise")):
            done = self.lockstep("fuzz", game, "--engine", f"mutant:{mutant}", "--seed", 1,
                                 "--dir", f"my {game}'s", exits=1)
            self.assertRegex(done.stdout, rf"oracle +mutant:{mutant}\n")
            self.assertRegex(done.stdout, r"shrunk from .* in [\d,]+ runs?\n")
            replay = shlex.split(done.stdout.split("replay: ")[1].splitlines()[0])
            self.assertIn("differs from oracle", self.lockstep(*replay[1:], exits=1).stdout)
            self.lockstep(*replay[1:4])
            original = (self.folder / replay[3]).with_name("original.txt")
            self.lockstep("replay", game, original, "--engine", f"mutant:{mutant}", exits=1)

    def test_the_same_seed_gives_the_same_finding_for_any_jobs(self):
        found = [self.only_finding("monomino", "--engine", "mutant:split-domino", "--seed", 4,
                                   "--jobs", jobs) for jobs in (1, 6)]
        self.assertEqual(*[(it["case"], it["input"]) for it in found])


class Folders(CampaignTest):
    program = TOY

    def test_each_run_without_dir_names_a_new_folder(self):
        notes = [self.lockstep("fuzz", "--cases", 5, "--seed", 1).stderr for _ in range(2)]
        folders = sorted((self.folder / "campaigns").iterdir())
        self.assertEqual(len(folders), 2)
        for folder, note in zip(folders, notes):
            self.assertIn(f"seed 1, saving in campaigns/{folder.name}\n", note)

    def test_resuming_says_which_findings_are_fixed(self):
        run = ("fuzz", "--dir", "d", "--cases", 500, "--seed", 1)
        self.lockstep(*run, exits=1, **fault("wrong"))
        self.assertIn("toy loop answer: still fails",
                      self.lockstep(*run, exits=1, **fault("wrong")).stderr)
        self.assertIn("toy loop answer: fixed", self.lockstep(*run).stderr)
        self.assertEqual(self.json("report", "d")["findings"][0]["status"], "fixed")
        self.assertIn("still fails", self.lockstep(*run, exits=1, **fault("wrong")).stderr)

    def test_a_fix_must_cover_the_original_too(self):
        run = ("--dir", "d", "--cases", 500, "--seed", 1)
        self.assertEqual(self.only_finding(*run, **fault("wrong"))["size"], 2)
        finding = self.only_finding(*run, **fault("long-only"))
        self.assertEqual((finding["status"], finding["size"]), ("open", 3))

    def test_a_changed_generator_begins_a_new_segment(self):
        run = ("--dir", "d", "--cases", 300, "--seed", 1)
        first = self.fuzz(*run, "--keep-going", exits=1, **fault("wrong"))
        done = self.lockstep("fuzz", "--json", *run, **fault("other-generator"))
        self.assertIn("the generators have changed", done.stderr)
        self.assertIn("toy loop answer: fixed", done.stderr)
        old, new = json.loads(done.stdout)["segments"]
        alone = self.fuzz("--cases", 300, "--seed", 1, **fault("other-generator"))
        self.assertEqual((totals(old), totals(new)), (totals(first), totals(alone)))

    def refused_unchanged(self, cause, *words):
        before = snapshot(self.folder / "d")
        self.refused(cause, "fuzz", "--dir", "d", "--cases", 900, *words)
        self.assertEqual(snapshot(self.folder / "d"), before)

    def test_another_seed_or_shard_is_refused(self):
        self.fuzz("--dir", "d", "--cases", 9, "--seed", 1, "--shard", "1/2")
        self.refused_unchanged("seed 1, not 2", "--seed", 2)
        self.refused_unchanged("shard 1/2, not 0/2", "--shard", "0/2")
        self.refused_unchanged("shard 1/2, not 1/3", "--shard", "1/3")

    def test_a_second_process_is_refused(self):
        first = self.start("fuzz", "--dir", "d", "--time", "1h", "--jobs", 1)
        self.wait_for_progress("d")
        self.refused("another process", "fuzz", "--dir", "d")
        self.assertEqual(self.json("report", "d")["shards"][0]["status"], "running")
        self.assertIsNone(first.poll())

    def test_a_newer_or_damaged_state_is_refused_and_its_findings_stay_readable(self):
        finding = self.only_finding("--dir", "d", "--seed", 1, **fault("wrong"))
        good = (self.folder / "d/state.json").read_text()
        for cause, text in (("from a newer Lockstep", good.replace('"format": 2', '"format": 3')),
                            ("checksum", good.replace('"seed": "1"', '"seed": "2"')),
                            ("cut short", good[:len(good) // 2]),
                            ("cut short", ""),
                            ("a value is missing", "[]"),
                            ("nested too deeply", "[" * 100000)):
            self.write("d/state.json", text)
            self.refused_unchanged(cause)
            (kept,) = self.json("report", "d", exits=2)["findings"]
            self.assertEqual(kept["input"], finding["input"])

    def test_bad_usage_makes_no_folder(self):
        for cause, *words in (("no game", "chess"), ("no game has an engine", "--engine", "x"),
                              ("expected I/N", "--shard", 3), ("--shard's I", "--shard", "2/2"),
                              ("needs --seed", "--shard", "0/2"), ("--cases", "--cases", 0),
                              ("--time", "--time", "soon"), ("--memory", "--memory", "1K"),
                              ("--jobs", "--jobs", 0), ("--seed", "--seed", 2**64)):
            self.refused(cause, "fuzz", *words)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.refused("is a file", "fuzz", "--dir", self.write("notes.txt", "mine"))

    def test_the_summary_warns_of_a_feature_never_reached(self):
        printed = self.lockstep("fuzz", "--cases", 100).stdout
        self.assertIn("warning: never reached: unreachable", printed)
        self.assertNotIn("\x1b", printed)

    def test_the_progress_line_is_live_only_on_a_terminal(self):
        def shown_on_terminal(**variables):
            ours, theirs = pty.openpty()
            with open(ours, "rb", buffering=0) as screen:
                subprocess.run(self.command("fuzz", "--time", "500ms"), cwd=self.folder, check=True,
                               stdout=subprocess.DEVNULL, stderr=theirs,
                               env={"TERM": "xterm", **variables})
                shown = screen.read(65536)
            os.close(theirs)
            return shown

        self.assertRegex(shown_on_terminal(), rb"\r[^\n]* a second  0 findings\x1b\[K")
        self.assertNotIn(b"\x1b", shown_on_terminal(NO_COLOR="1"))
        self.assertNotIn("\r", self.lockstep("fuzz", "--time", "300ms").stderr)


class Format1(CampaignTest):
    """Every release must open this folder. Never change it, or these figures."""

    def test_it_opens_whole_and_resumes(self):
        shutil.copytree(ROOT / "tests/fixtures/campaign-v1", self.folder / "d")
        before = self.json("report", "d", exits=1)
        self.assertEqual(totals(before), (12, 106, "9cd0e58f8647bdf2"))
        self.assertEqual([(it["game"], it["engine"], it["count"]) for it in before["findings"]],
                         [("monomino", "mutant:green-blue-slip", 2), ("shark", "mutant:crash", 7)])

        after = self.fuzz("--dir", "d", "--cases", 30, "--keep-going", exits=1)
        self.assertEqual(after["seed"], before["seed"])
        self.assertGreater(after["cases"], before["cases"])
        for finding in before["findings"]:
            self.assertEqual((self.folder / finding["path"]).read_text(), finding["input"])
        self.assertEqual({it["status"] for it in after["findings"]}, {"open"})

    def test_bytes_that_it_replaced_are_taken_from_the_copy_beside_the_record(self):
        shutil.copytree(ROOT / "tests/fixtures/campaign-v1-bytes", self.folder / "d")
        self.program = PROGRAMS / "odd"
        it = self.only_finding("--dir", "d", "--cases", 1, env={"ODD_BYTES": os.fsdecode(b"\xfe")})
        self.assertEqual(it["status"], "open")


class Format2(CampaignTest):
    """Every release must open this folder too."""

    def test_it_opens_whole_and_resumes(self):
        shutil.copytree(ROOT / "tests/fixtures/campaign-v2", self.folder / "d")
        before = self.json("report", "d", exits=3)
        self.assertEqual(totals(before), (516, 606, "6cd61656aee8bacd"))
        self.assertIn("never-negative", before["warnings"][0])
        self.assertEqual([(it["game"], it["cause"], it["size"]) for it in before["findings"]],
                         [("bytes", "", 1), ("shark", "signal 6", 2), ("toy", "", 501)])
        for program, game, options in ((TOY, "toy", fault("tired")), (LOCKSTEP, "shark", {}),
                                       (PROGRAMS / "odd", "bytes",
                                        {"env": {"ODD_BYTES": os.fsdecode(b"\xfe")}})):
            self.program = program
            found = self.fuzz(game, "--dir", "d", "--cases", 1, exits=1, **options)["findings"]
            self.assertEqual([it["game"] for it in found if it["status"] == "open"], [game])
