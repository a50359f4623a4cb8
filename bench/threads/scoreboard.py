"""How often each bug of tests/threads/classics.cpp is found: by a default run, and by a stress loop
that gets as long as that run takes on the right version.

Usage: scoreboard.py build/bin [SEEDS [BUG...]]"""
import os
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
import time


def run(*words, **environment):
    return subprocess.run([str(it) for it in words], capture_output=True, text=True, check=False,
                          env=os.environ | environment)


def stress(program, name, seconds, seed):
    """It stops at the first failure, as one that comes by luck takes long to shrink."""
    with tempfile.TemporaryDirectory() as folder:
        words = (program, "fuzz", name, "--time", seconds, "--seed", seed, "--jobs", 1,
                 "--timeout", "100ms", "--dir", folder + "/d")
        with subprocess.Popen([str(it) for it in words], stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True) as process:
            has_failed = any(line.startswith("found in") for line in process.stderr)
            process.kill()
    return has_failed


def main(programs, seeds, names):
    threaded = programs / "threaded"
    print(f"{'bug':24} found  cases  accused  seconds  stress")
    for name in names or re.findall(r"^Wrong\.(\w+)", run(threaded, "list").stdout, re.M):
        cases, accused, started = [], 0, time.monotonic()
        for seed in seeds:
            accused += run(threaded, "--gtest_filter=Right." + name,
                           LOCKSTEP_SEED=str(seed)).returncode != 0
        seconds = round((time.monotonic() - started) / len(seeds), 2)
        for seed in seeds:
            output = run(threaded, "--gtest_filter=Wrong." + name, LOCKSTEP_SEED=str(seed)).stdout
            cases += map(int, re.findall(r"found in (\d+) case", output))
        by_stress = sum(stress(programs / "stressed", "Wrong." + name, seconds, it) for it in seeds)
        print(f"{name:24} {len(cases):5} {statistics.median(cases or [0]):6.0f} {accused:8} "
              f"{seconds:8} {by_stress:7}", flush=True)


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), range(1, 1 + int((sys.argv[2:] or [20])[0])), sys.argv[3:])
