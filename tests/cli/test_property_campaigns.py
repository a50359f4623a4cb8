"""A property stands where a game would: campaigns, replay, reports and libFuzzer."""
import os
import shutil
import signal

from harness import PROGRAMS, ROOT, CommandTest


def edit(how):
    return {"env": os.environ | {"ODD": how}}


class Campaigns(CommandTest):
    program = PROGRAMS / "odd-properties"

    def fuzz(self, name, *words, cases=2000, folder="c", **options):
        return self.json("fuzz", name, "--seed", 1, "--cases", cases, "--dir", folder, *words,
                         **options)

    def test_a_finding_has_the_values_and_the_assertion(self):
        finding, = self.fuzz("Fails.UntilMended", exits=1)["findings"]
        self.assertEqual((finding["game"], finding["property"], finding["input"]),
                         ("Fails.UntilMended", "assertion", "int x = 500;\n"))
        self.assertIn("Expected: (x) < (500), actual: 500 vs 500", finding["message"])
        self.assertIn('LOCKSTEP_REGRESSION(Fails, UntilMended, "500 #', finding["pin"])
        again, = self.json("replay", finding["game"], finding["path"], exits=1)["findings"]
        self.assertEqual(again["input"], finding["input"])
        self.lockstep("replay", finding["game"], finding["path"], **edit("mended"))
        self.lockstep("report", "c", "--html", "page.html", exits=1)
        self.assertIn("int x = 500;", (self.folder / "page.html").read_text())

    def statuses_after(self, how, exits):
        self.fuzz("Fails.UntilMended", exits=1, folder=how)
        findings = self.fuzz("Fails.UntilMended", exits=exits, folder=how, **edit(how))["findings"]
        return sorted(it["status"] for it in findings)

    def test_a_finding_is_fixed_only_if_its_own_case_passes(self):
        self.assertEqual(self.statuses_after("mended", 0), ["fixed"])
        self.assertEqual(self.statuses_after("domain", 1), ["unchecked"])
        self.assertEqual(self.statuses_after("assume", 1), ["unchecked"])
        self.assertEqual(self.statuses_after("moved", 1), ["open", "unchecked"])

    def test_replay_refuses_what_is_not_the_stored_case(self):
        path = self.fuzz("Fails.UntilMended", exits=1)["findings"][0]["path"]
        self.refused("int x = -500;", "replay", "Fails.UntilMended", path, **edit("domain"))
        self.refused("now rejected by assume", "replay", "Fails.UntilMended", path,
                     **edit("assume"))
        for text, cause in (("500\n", "found no case"), ('// case "5x"\n', "a choice"),
                            ('// case "1*99999999999"', "count"), ('// case "seed 1"', "ordinal")):
            self.refused(cause, "replay", "Fails.UntilMended", self.write("bad.in", text))

    def test_replay_takes_a_file_that_an_editor_has_saved(self):
        path = self.fuzz("Fails.UntilMended", exits=1)["findings"][0]["path"]
        text = (self.folder / path).read_text().replace("\n", "\r\n") + " \r\n"
        self.lockstep("replay", "Fails.UntilMended", self.write("saved.in", text), exits=1)

    def test_different_assertions_are_different_findings(self):
        findings = self.fuzz("Fails.InTwoWays", "--keep-going", cases=60, exits=1)["findings"]
        self.assertEqual(sorted(it["input"] for it in findings),
                         ["unsigned x = 1001;\n", "unsigned x = 100;\n"])

    def test_a_crash_and_a_pin(self):
        self.assertEqual(self.fuzz("Dies.OfASignal", exits=1)["findings"][0]["input"],
                         "std::vector<int> values = {0, 6};\n")
        pinned, = self.fuzz("Fails.OnlyWhenPinned", folder="p", exits=1)["findings"]
        self.assertTrue(pinned["regression"])

    def test_shards_and_jobs_add_up_to_the_same_cases(self):
        whole = self.fuzz("Passes.WithLabels", "--jobs", 1)
        for shard in range(3):
            self.fuzz("Passes.WithLabels", "--shard", f"{shard}/3", "--jobs", 2,
                      folder=f"s/{shard}")
        merged = self.json("report", "s/0", "s/1", "s/2")
        self.assertEqual(merged["segments"], whole["segments"])
        segment, = whole["segments"]
        self.assertEqual(segment["labels"]["any"], segment["cases"])
        self.assertEqual(segment["cases"] + sum(segment["rejections"].values()), 2000)
        other = self.json("fuzz", "Passes.WithLabels", "--seed", 2, "--cases", 2000)
        self.assertNotEqual(other["digest"], whole["digest"])

    def test_rejected_cases_are_no_pass(self):
        self.refused("assume at bodies.cpp", "fuzz", "Rejects.NearlyAll", "--cases", 5000, "--dir",
                     "c", exits=3)
        self.lockstep("report", "c", exits=3)
        skipped = self.fuzz("Passes.OrIsSkipped", folder="s")
        self.assertEqual(skipped["cases"], 0)
        self.assertIn("no such CPU", skipped["warnings"][0])

    def test_gen_writes_cases_that_replay_takes(self):
        self.lockstep("gen", "Agrees.InPlace", "--seed", 1, "--count", 5, "--out", "cases")
        self.assertIn("argument_1 = {", next((self.folder / "cases").iterdir()).read_text())
        self.assertEqual(self.json("replay", "Agrees.InPlace", "cases")["cases"], 5)

    def test_nothing_speaks_of_games_engines_or_steps(self):
        campaign = ("fuzz", "Fails.UntilMended", "Differs.InPlace", "Operations.Crash", "--seed", 1,
                    "--cases", 200, "--keep-going", "--dir", "c")
        runs = [self.lockstep(*campaign, exits=1), self.lockstep(*campaign, exits=1),
                self.lockstep("report", "c", "--html", "page.html", exits=1),
                self.lockstep("--gtest_filter=Differs.InPlace", exits=1), self.lockstep("list"),
                self.lockstep("fuzz", "Nothing", exits=2), self.lockstep("nothing", exits=2)]
        runs += [self.lockstep(it, "--help")
                 for it in ("fuzz", "report", "replay", "list", "gen", "decode")]
        for text in [*(it.stdout + it.stderr for it in runs),
                     (self.folder / "page.html").read_text()]:
            self.assertNotRegex(text, r"(?i)\b(game|engine|step)s?\b")
        path = next(self.folder.glob("c/findings/Fails*"))
        self.lockstep("replay", "Fails.UntilMended", path, "--engine", "property", exits=1)

    def test_a_folder_of_format_2_opens_whole_and_resumes(self):
        shutil.copytree(ROOT / "tests/fixtures/campaign-v2-properties", self.folder / "c")
        before = self.json("report", "c", exits=1)
        self.assertEqual((before["cases"], before["digest"]), (2400, "7a76b788c562cbe3"))
        self.assertNotRegex(self.lockstep("report", "c", exits=1).stdout, "engine|step")
        after = self.json("fuzz", "Dies.OfASignal", "Climbs.Safely", "--cases", 1, "--keep-going",
                          "--dir", "c", exits=1)
        self.assertEqual([(it["input"], it["pin"], it["status"]) for it in after["findings"]],
                         [(it["input"], it["pin"], "open") for it in before["findings"]])
        self.assertEqual(len(after["findings"]), 3)
        self.assertEqual(after["guidance"][0]["scores"].popitem()[1],
                         before["guidance"][0]["scores"].popitem()[1])
        # Its seed now gives other cases, which must not be taken for those that were run.
        self.assertEqual([it["cases"] for it in after["segments"]], [600] * 4 + [1] * 2)

    def test_names_and_help(self):
        self.refused("the properties are ", "fuzz", "Fails.Nothing")
        self.refused("there is no command", "solve", "Fails.InAHelper")
        self.assertRegex(self.lockstep("list").stdout, r"(?m)^Fails.InAHelper: .*bodies.cpp:\d+$")
        self.assertRegex(self.lockstep("--help").stdout, r"(?s)--gtest_filter.*fuzz")


class FuzzTarget(CommandTest):
    program = PROGRAMS / "odd-properties-fuzz"

    def target(self, name, content, exits):
        return self.lockstep(self.write("bytes", content), exits=exits,
                             env=os.environ | {"LOCKSTEP_PROPERTY": name}).stderr

    def test_bytes_are_a_case(self):
        self.target("Fails.UntilMended", b"\xf3\x01", 0)
        self.assertIn("int x = 501;",
                      self.target("Fails.UntilMended", b"\xf5\x01", -signal.SIGABRT))
        self.assertIn("there is no property", self.target("Fails.Nothing", b"", 2))

    def test_a_file_keeps_its_meaning(self):
        self.program = PROGRAMS / "odd-properties"
        file = self.write("bytes", b"\1\7\0\0\0\1\x09\0\0\0\0")
        self.assertIn("values = {7, 9};", self.lockstep("decode", "Dies.OfASignal", file).stdout)

    def test_decode_shows_the_values_of_a_crash(self):
        self.target("Differs.ByCrashing", b"\x20", -signal.SIGABRT)
        self.program = PROGRAMS / "odd-properties"
        case = self.write("case.in", self.lockstep("decode", "Differs.ByCrashing", "bytes").stdout)
        self.assertIn("argument_1 = 32;", case.read_text())
        finding, = self.json("replay", "Differs.ByCrashing", case, "--shrink", exits=1)["findings"]
        self.assertIn("argument_1 = 9;", finding["input"])
