"""Python generators, which `check` steers and shrinks through their own draws."""
from checking import CheckTest, require
from harness import ROOT


class DrawTest(CheckTest):
    def run_on(self, generator, fails, verdict="crash", cases=200, shrink_runs=60):
        """The solution echoes its input, but exits with 1 on a line that `fails`, in awk."""
        self.write("gen.py", generator)
        self.write("cat.sh", "#!/bin/sh\nexec cat\n").chmod(0o755)
        self.runs = getattr(self, "runs", 0) + 1
        return self.check(verdict, "--generator", "gen.py", "--reference", "cat.sh", "--dir",
                          self.runs, "--cases", cases, "--shrink-runs", shrink_runs,
                          "--timeout", "1m", "--", "awk", f"{fails} {{ exit 1 }} 1")

    def test_every_function_shrinks(self):
        draws, conditions, smallest = zip(
            ("randint(-10**30, 10**30)", "1", "0"),
            ("randint(5, 10**9)", "$1 > 1000", "1001"),
            ("randrange(3, 1000, 7)", "$1 > 20", "24"),
            ("choice('abcde')", '$1 > "b"', "c"),
            ("*choices('xyz', k=3)", '$3 == "z"', "x x z"),
            ("*choices('xyz', [1, 0, 1], k=2)", '$2 == "z"', "x z"),
            ("*sample(range(1, 10**9), 3)", "1", "1 2 3"),
            ("*(shuffle(a := [1, 2, 3, 4]) or a)", "$1 > 1", "2 1 3 4"),
            ("random()", "$1 >= 0.25", "0.25"),
            ("uniform(2, 4)", "$1 >= 3", "3.0"),
            ("Random(seed(7)).randint(1, 99), Random(5).getrandbits(9)", "$2 > 8", "1 9"))
        generator = "from random import *\n" + "".join(f"print({it})\n" for it in draws)
        met = " ".join(f"NR == {i + 1} && {it} {{ ++met }}" for i, it in enumerate(conditions))
        result = self.run_on(generator, f"{met} met == {len(draws)}", cases=2000, shrink_runs=600)
        self.assertEqual((result["input"].splitlines(), result["hints"]), (list(smallest), []))

    def test_small_cases_come_first_and_edge_values_soon(self):
        generator = ("import random, sys\nrandom.seed(int(sys.argv[1]))\n"
                     "print(*[random.randint(1, 10**9) for _ in range(random.randint(1, 2000))])")
        self.assertLess(self.run_on(generator, "1", shrink_runs=0)["size"], 10)
        self.assertEqual(self.run_on(generator, "/1000000000/")["input"], "1000000000\n")
        self.assertGreater(self.run_on(generator, "NF > 900", shrink_runs=0)["size"], 900)

    def test_a_generator_keeps_its_meaning(self):
        for draws in ("a, b = ([r.randint(1, 99) for _ in range(4000)][::999] "
                      "for r in (Random(5), Random(5)))",
                      "s = getstate(); a = [random()]; setstate(s); b = [random()]",
                      "a = b = [getrandbits(200000).bit_length() <= 200000, randint(1, 99)]"):
            with self.subTest(draws):
                result = self.run_on(f"from random import *\n{draws}\nprint(a == b, *a)",
                                     '$1 != "True"', "pass", 6)
                self.assertEqual(result["skipped"], 0)

    def test_other_randomness_is_noticed(self):
        for other in ("int.from_bytes(os.urandom(4), 'big')", "sys.argv[1]",
                      "random.SystemRandom().randrange(10**9)"):
            with self.subTest(other):
                generator = f"import os, random, sys\nprint(random.randint(1, 9), {other})"
                result = self.run_on(generator, "1", shrink_runs=0)
                self.assertIn("depends on more than the random module", result["hints"][0])

    def test_a_fault_at_an_edge_value_is_a_skip_and_is_counted(self):
        result = self.run_on("import random\nprint(1 / random.randint(0, 10**9))", "0", "pass", 40)
        self.assertGreater(result["skipped"], 0)


class ProblemTest(CheckTest):
    """tests/full has ten more."""

    def test_the_manuals_example(self):
        require("g++")
        home = ROOT / "examples/largest_sum"
        result = self.check("wrong-answer", home / "solution.cpp", "--reference", home / "brute.py",
                            "--generator", home / "gen.py", "--cases", 200, "--no-sanitize")
        self.assertEqual(result["input"], "1\n-1\n")
