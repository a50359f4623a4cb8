"""Prints the compile commands of the units that hold code which is new since the release.

A header counts for every unit of its folder. Lockstep's own headers reach the linter through its
sources and tests. Without the release in the history, every unit counts."""
import json
import pathlib
import re
import subprocess

RELEASE = "9001748"
# What only `check`, a benchmark or a slow trial compiles.
OUTSIDE_THE_BUILD = {
    "-std=gnu++17": ["tests/solutions/*.cpp", "examples/largest_sum/*.cpp"],
    "-std=c++20 -I. -isystem /usr/include/cjson": [
        "bench/properties/compiled/*.cpp", "bench/guidance/cjson_libfuzzer.cpp",
        "examples/other_builds/*.cpp", "examples/queues/*.cpp"]}


def sources_of(unit):
    if "/Unity/" not in unit:
        return [pathlib.Path(unit)]
    return map(pathlib.Path, re.findall(r'#include "(.*)"', pathlib.Path(unit).read_text()))


def all_units():
    yield from json.loads(pathlib.Path("build/compile_commands.json").read_text())
    here = pathlib.Path.cwd()
    for flags, patterns in OUTSIDE_THE_BUILD.items():
        for name in subprocess.check_output(["git", "ls-files", *patterns], text=True).split():
            yield {"directory": str(here), "file": str(here / name),
                   "command": f"c++ {flags} -c {name}"}


def main():
    diff = subprocess.run(["git", "diff", "--name-only", "--diff-filter=d", RELEASE],
                          capture_output=True, text=True, check=False)
    changed = {pathlib.Path(name).resolve() for name in diff.stdout.splitlines()}
    folders = {it.parent for it in changed if it.suffix == ".hpp"}
    units = {}
    for it in all_units():
        if diff.returncode != 0 or any(source in changed or source.parent in folders
                                       for source in sources_of(it["file"])):
            # Only g++ knows those flags.
            command = re.sub(r" (-fno-(optimize-strlen|tree-ter)|--param=\S+)", "", it["command"])
            units[it["file"]] = it | {"command": command}
    print(json.dumps(list(units.values())))


if __name__ == "__main__":
    main()
