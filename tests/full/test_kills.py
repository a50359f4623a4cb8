"""Fifty SIGKILLs at random moments lose nothing."""
import json
import random
import time

from campaigning import CampaignTest, children_of, is_alive, totals
from harness import PROGRAMS, wait_until


class Kills(CampaignTest):
    def test_fifty_kills(self):
        run = ("monomino", "shark", "--engine", "mutant:crash", "--keep-going", "--seed", 1)
        announced = set()
        for _ in range(50):
            process = self.start("fuzz", *run, "--dir", "d", "--time", "1h")
            time.sleep(random.uniform(0, random.choice((0.5, 2.5))))
            workers = children_of(process)
            process.kill()
            notes = process.communicate()[1].splitlines()
            wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
            announced |= {line.split()[-1] for line in notes if line.startswith("  saved in")}
            for folder in announced:
                self.assertTrue((self.folder / folder / "finding.json").is_file())
        self.assertEqual(len(announced), 2)

        done = self.json("report", "d", exits=1)["segments"]
        cases = ("--cases", max(it["cases"] for it in done) + 2000)
        resumed = self.fuzz(*run, *cases, "--dir", "d", exits=1)
        undisturbed = self.fuzz(*run, *cases, exits=1)
        self.assertEqual(totals(resumed), totals(undisturbed))
        self.assertEqual(*({it["game"]: it["count"] for it in result["findings"]}
                           for result in (resumed, undisturbed)))

    def test_fifty_kills_of_a_guided_campaign(self):
        self.program = PROGRAMS / "guided"
        run = ("Bugs.Three", "Bugs.BesideACrash", "Sound.UntilEdited", "--keep-going", "--dir", "d")

        def saved_edges():
            corpora = (json.loads(it.read_text()) for it in self.folder.glob("d/corpus/*.json"))
            return {(it["game"], edge) for it in corpora for edge in it["edges"]}

        announced = set()
        edges = set()
        for _ in range(50):
            process = self.start("fuzz", *run, "--time", "1h")
            time.sleep(random.uniform(0, random.choice((0.2, 2.5))))
            process.kill()
            notes = process.communicate()[1].splitlines()
            announced |= {line.split()[-1] for line in notes if line.startswith("  saved in")}
            for folder in announced:
                self.assertTrue((self.folder / folder / "finding.json").is_file())
            # An entry may give way to a better one, but what it reached stays reached.
            self.assertLessEqual(edges, saved_edges())
            edges = saved_edges()
        self.assertEqual(len(self.json("report", "d", exits=1)["findings"]), 5)
        self.assertGreater(len(edges), 20)
