"""`list`, `gen`, `replay`, and what all commands share."""
import re
import resource
import subprocess

from harness import ROOT, CommandTest

GAMES = ("monomino", "monomino2", "shark")


class Usage(CommandTest):
    def commands(self):
        listing = self.lockstep("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines() if line[2] != " "]

    def test_every_command_has_an_example_and_every_option_is_in_the_manual(self):
        manual = (ROOT / "docs/commands.md").read_text()
        for command in self.commands():
            text = self.lockstep(command, "--help").stdout
            self.assertIn(f"Examples:\n  lockstep {command}", text)
            section = manual.split(f"\n## {command}\n")[1].split("\n## ")[0]
            for option in set(re.findall(r"^  (--[a-z-]+)", text, re.M)) - {"--help"}:
                self.assertIn(option, section, command)

    def test_version(self):
        self.assertRegex(self.lockstep("--version").stdout, r"^lockstep \d+\.\d+\.\d+\n$")

    def test_bad_usage_names_the_cause(self):
        for cause, *words in (("no command",), ("no command", "fizz"),
                              ("too few arguments", "solve"),
                              ("the games are monomino, monomino2, shark", "solve", "chess"),
                              ("has no engine", "solve", "shark", "--engine", "table"),
                              ("unknown option", "gen", "shark", "--sead", 1),
                              ("--seed", "gen", "shark", "--seed", -1),
                              ("--seed", "gen", "shark", "--seed", "")):
            self.refused(cause, *words)

    def test_options_may_come_anywhere(self):
        outputs = {self.lockstep(*words).stdout for words in (("gen", "shark", "--seed", 10),
                                                              ("gen", "--seed=010", "shark"),
                                                              ("--seed", 10, "gen", "shark"))}
        self.assertEqual(len(outputs), 1)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(self.command("list"), stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 3)


class Files(CommandTest):
    def test_every_listed_engine_gives_the_recorded_answers(self):
        games = self.json("list")["games"]
        self.assertEqual(tuple(it["name"] for it in games), GAMES)
        for game in games:
            inputs = sorted((ROOT / "fuzz/regressions" / game["name"]).glob("*.in"))
            answers = "".join(it.with_suffix(".out").read_text() for it in inputs)
            self.assertLessEqual({"oracle", "bitboard", "bitboard-portable"}, set(game["engines"]))
            for engine in game["engines"]:
                done = self.lockstep("solve", game["name"], *inputs, "--engine", engine)
                self.assertEqual(done.stdout, answers)

    def test_generated_files_replay(self):
        for game in GAMES:
            self.lockstep("gen", game, "--count", 12, "--out", game)
            self.assertEqual(self.json("replay", game, game),
                             {"cases": 12, "findings": [], "refused": []})

    def test_gen_prints_a_seed_that_can_be_passed_back(self):
        first = self.lockstep("gen", "shark", "--count", 3)
        again = self.lockstep("gen", "shark", "--count", 3, "--seed", first.stderr.split()[1])
        self.assertEqual(again.stdout, first.stdout)

    def test_gen_keeps_a_user_s_file(self):
        mine = self.write("out/shark-1-000000.in", "mine")
        self.refused("holds something else", "gen", "shark", "--seed", 1, "--out", "out")
        self.assertEqual(mine.read_text(), "mine")

    def test_replay_compares_with_the_out_file(self):
        self.write("a.in", "2 1\n1 1\n1 1\n")
        self.write("a.out", "예제 출력 1\r\n16 ".encode("utf-16"))
        self.lockstep("replay", "shark", "a.in")
        for wrong in ("17\n", "16 16\n", ""):
            self.write("a.out", wrong)
            done = self.lockstep("replay", "shark", ".", exits=1)
            self.assertIn("the file beside it has", done.stdout)

    def test_replay_contains_and_shrinks_a_failure(self):
        self.lockstep("gen", "shark", "--seed", 1, "--count", 6, "--out", "cases")
        run = ("replay", "shark", "cases", "--engine", "mutant:crash")
        whole = self.json(*run, exits=1)["findings"]
        shrunk = self.json(*run, "--shrink", exits=1)["findings"]
        self.assertEqual({it["property"] for it in whole}, {"crash"})
        self.assertLess(*(sum(len(it["input"]) for it in found) for found in (shrunk, whole)))

    def test_replay_refuses_a_folder_without_cases(self):
        self.refused("no .in file", "replay", "shark", ".")

    def test_a_report_that_cannot_be_written_is_refused_before_the_campaign(self):
        self.refused("cannot write absent/tests.xml", "fuzz", "--time", "1h", "--junit",
                     "absent/tests.xml", exits=3)

    def test_a_full_disk_leaves_no_part_of_a_file(self):
        def fill_up():
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        words = ("gen", "shark", "--seed", 1, "--out", "cases")
        self.refused("cannot write cases/shark-1-000000.in", *words, exits=3, preexec_fn=fill_up)
        self.assertEqual(list((self.folder / "cases").iterdir()), [])
        self.lockstep(*words)
        page = self.write("page.html", "an earlier page")
        self.refused("cannot write page.html", "show", "shark", "cases/shark-1-000000.in", "--html",
                     page.name, exits=3, preexec_fn=fill_up)
        self.assertEqual(page.read_text(), "an earlier page")

    def test_a_file_that_is_written_again_keeps_its_permissions(self):
        page = self.write("page.html", "an earlier page")
        page.chmod(0o600)
        self.lockstep("show", "shark", ROOT / "fuzz/regressions/shark/tie-break.in", "--html", page)
        self.assertIn("<html", page.read_text())
        self.assertEqual(page.stat().st_mode & 0o777, 0o600)
