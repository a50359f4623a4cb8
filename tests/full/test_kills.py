"""Fifty SIGKILLs at random moments lose nothing."""
import random
import time

from campaigning import CampaignTest, children_of, is_alive, totals
from harness import wait_until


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
