"""What the tests of campaigns have in common."""
import json
import os
import pathlib

from harness import PROGRAMS, CommandTest, wait_until

TOY = PROGRAMS / "toy"


def fault(name):
    """The options that run the toy game with these faults. See tests/toy/toy.cpp."""
    return {"env": {**os.environ, "TOY_FAULT": name}}


def totals(result):
    return result["cases"], result["steps"], result["digest"]


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns)
            for path in folder.rglob("*") if path.is_file()}


def children_of(process):
    listing = pathlib.Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return [int(word) for word in listing.read_text().split()]


def is_alive(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class CampaignTest(CommandTest):
    def fuzz(self, *words, **options):
        return self.json("fuzz", *words, **options)

    def only_finding(self, *words, exits=1, **options):
        (finding,) = self.fuzz(*words, exits=exits, **options)["findings"]
        return finding

    def saved_cases(self, name):
        path = self.folder / name / "state.json"
        segments = json.loads(path.read_text())["segments"] if path.exists() else []
        return sum(segment["cases"] for segment in segments)

    def wait_for_progress(self, name, beyond=0):
        wait_until(lambda: self.saved_cases(name) > beyond, "progress to be saved")
