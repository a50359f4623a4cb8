"""Dependencies point one way, and the oracles share no code with what they check."""
import functools
import os
import re
import shutil
import unittest

from harness import LOCKSTEP, ROOT, CommandTest

MAY_INCLUDE = {
    "lockstep": {"lockstep"},
    "rules": {"lockstep", "rules"},
    "oracle": {"lockstep", "rules", "oracle"},
    "impl": {"lockstep", "rules", "impl"},
    "props": {"lockstep", "rules", "oracle", "impl", "props"},
    "fuzz": {"lockstep", "props"},
    "bench": {"lockstep", "props", "bench"},
}


# Each folder of lockstep/src uses only those before it, and the installed headers use none.
PIPELINE = ("support", "choices", "subject", "shrink", "guide", "execute", "search", "campaign",
            "property", "simulation", "check", "render", "threads", "adapters")


def stages_used(text):
    return {PIPELINE.index(it) for it in re.findall(r'#include "lockstep/src/(\w+)/', text)}


@functools.cache
def home_of(name, folder):
    """The project's file that an #include names, if any."""
    for base in (folder, ROOT, ROOT / "rules/include", ROOT / "props/include"):
        if (base / name).is_file():
            return (base / name).resolve()
    return None


@functools.cache
def names_included(text):
    return re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', text, re.M)


def layers_reached(text, folder, seen):
    """Follows includes through other headers too."""
    layers = set()
    for name in names_included(text):
        path = home_of(name, folder)
        if path and path not in seen:
            seen.add(path)
            layers |= {path.relative_to(ROOT).parts[0]}
            layers |= layers_reached(path.read_text(), path.parent, seen)
    return layers


def reached_by(path):
    return layers_reached(path.read_text(), path.parent, set())


class Includes(unittest.TestCase):
    def test_dependencies_point_one_way(self):
        for layer, allowed in MAY_INCLUDE.items():
            sources = list((ROOT / layer).rglob("*.[ch]pp"))
            self.assertTrue(sources, layer)
            for path in sources:
                self.assertLessEqual(reached_by(path) - {"rules"} if "props" in allowed
                                     else reached_by(path), allowed, path)

    def test_the_framework_s_folders_follow_the_pipeline(self):
        source = ROOT / "lockstep/src"
        self.assertEqual({it.name for it in source.iterdir() if it.is_dir()}, set(PIPELINE))
        for path in (ROOT / "lockstep").rglob("*.[ch]pp"):
            own = path.relative_to(ROOT / "lockstep").parts
            stage = PIPELINE.index(own[1]) if own[0] == "src" and len(own) > 2 else -1
            self.assertLessEqual(max(stages_used(path.read_text()), default=-1), stage, path)
        self.assertEqual(stages_used('#include "lockstep/src/search/blame.hpp"'), {6})

    def test_rapidcheck_is_used_only_through_its_public_interface(self):
        for folder in ("lockstep", "props"):
            for path in (ROOT / folder).rglob("*.[ch]pp"):
                self.assertNotRegex(path.read_text(), "rc::detail|rapidcheck/detail", path)

    def test_invariants_and_relations_call_no_engine(self):
        sources = [*ROOT.glob("props/*/invariants.cpp"), *ROOT.glob("props/*/relations.cpp"),
                   *ROOT.glob("props/*/survey.cpp")]
        self.assertEqual(len(sources), 5)
        for path in sources:
            self.assertEqual(reached_by(path) & {"oracle", "impl"}, set(), path)

    def test_a_planted_include_is_seen(self):
        planted = '#include "../oracle/shark.hpp"'
        self.assertIn("oracle", layers_reached(planted, ROOT / "impl", set()))

    def test_the_command_links_no_test_framework(self):
        self.assertNotRegex(LOCKSTEP.read_bytes(),
                            rb"N7testing\d|N2rc6detail|libgtest|librapidcheck")


class RunScript(CommandTest):
    program = ROOT / "run"

    def test_without_apt_it_names_what_is_missing(self):
        for tool in ("bash", "dirname"):
            (self.folder / tool).symlink_to(shutil.which(tool))
        bare = {"env": {"PATH": os.fspath(self.folder)}}
        errors = self.refused("Missing", "fuzz", exits=3, **bare).stderr
        self.assertIn("cmake ninja-build libfmt-dev", errors)
        self.assertNotIn("librapidcheck-dev", errors)
        self.refused("librapidcheck-dev", "test", exits=3, **bare)

    def test_an_unknown_command_gets_the_usage(self):
        self.refused("Usage: ./run", "fizz")
