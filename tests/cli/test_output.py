"""A user's prints never corrupt --json."""
import json
import subprocess

from harness import PROGRAMS, CommandTest

PRINTS = ["static initialiser", "user_games", "unflushed", "prepare", "static destructor"]


class Prints(CommandTest):
    program = PROGRAMS / "noisy"

    def test_with_json_they_go_to_standard_error(self):
        replay = ("replay", "doubling", self.write("a.in", "4"))
        for words in ((*replay, "--json"), ("--json", *replay), (*replay, "--json=true")):
            done = self.lockstep(*words)
            self.assertEqual(json.loads(done.stdout)["cases"], 1)
            self.assertEqual(done.stderr.splitlines(), PRINTS)

    def test_without_json_they_stay_on_standard_output(self):
        self.write("--json", "4")
        done = self.lockstep("solve", "doubling", "--", "--json")
        self.assertEqual(done.stdout.splitlines(), [*PRINTS[:-1], "8", PRINTS[-1]])
        self.assertEqual(done.stderr, "")

    def test_json_that_cannot_be_written_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(self.command("list", "--json"), stdout=full,
                                  stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 3)
        self.assertIn(b"cannot write to standard output", done.stderr)
