"""What `check` finds in wrong solutions, and how it explains it."""
import pathlib

from campaigning import TOY, fault
from checking import CheckTest, mutant, require
from harness import unless_sanitized
from solutions import BUGS, NEAR_VARIANTS, SOLUTIONS, Bug


class FindingTest(CheckTest):
    def check_bug(self, bug, verdict, *options, shrink_runs=200):
        require("g++")
        return self.check(verdict, bug.game, bug.write(self.folder), "--cases", "200",
                          "--shrink-runs", str(shrink_runs), *options)

    def test_a_known_mistake_is_shrunk_explained_and_saved(self):
        source = BUGS["split-domino"].write(self.folder)
        result = self.explain("monomino", source, "--no-sanitize", "--shrink-runs", "100")
        self.assertIn("found wrong-answer", result.stderr)
        for part in ("\ninput\n", "\nexpected\n", "\nactual\n", "the step that goes wrong",
                     "with that mistake",
                     "behaves like: flat dominoes split when they fall"):
            self.assertIn(part, result.stdout)
        self.assertNotIn("correct play", result.stdout)
        [saved] = self.folder.glob("lockstep-failures/monomino/*.in")
        blocks = int(saved.read_text().split()[0])
        self.assertLessEqual(blocks, 5)
        self.assertIn(f"first differ after block {blocks} of {blocks}", result.stdout)
        self.assertEqual(saved.with_suffix(".out").read_text(),
                         self.lockstep("solve", "monomino", saved).stdout)

    @unless_sanitized
    def test_mistakes_at_the_limits_are_found_early_and_not_diagnosed(self):
        for name, size in [("last-block-lost", 10_000), ("four-digit-score", 10_000),
                           ("150-rounds", 20), ("large-sizes-never-tie", 20)]:
            with self.subTest(name):
                result = self.check_bug(BUGS[name], "wrong-answer", "--no-sanitize", "--dir", name,
                                        shrink_runs=0)
                self.assertLessEqual(result["cases"], 25)
                self.assertEqual(result["size"], size)
                self.assertIsNone(result["diagnosis"])

    def test_a_near_variant_of_a_mistake_is_named_for_its_inputs_only(self):
        for name in ("split-on-blue", "split-and-four-digits"):
            with self.subTest(name):
                bug, mutant_name = NEAR_VARIANTS[name]
                result = self.check_bug(bug, "wrong-answer", "--no-sanitize", "--dir", name,
                                        shrink_runs=60)
                self.assertEqual((result["mutants"], result["partial_diagnosis"]),
                                 ([mutant_name], True))

    def test_rows_shift_in_monomino2(self):
        case = self.write("case.in", "6\n1 1 0\n3 0 0\n1 0 0\n2 2 0\n2 3 0\n1 0 0\n")
        text = self.explain("monomino2", "--input", case, "--shrink-runs", 0,
                            *mutant("monomino2", "sibling-rule")).stdout
        self.assertIn("the step that goes wrong: block 5 on blue, after the rows shift", text)
        self.assertNotIn("after the fall", self.lockstep("show", "monomino2", case).stdout)

    def test_a_saved_failure_is_tried_first_and_a_damaged_one_is_skipped(self):
        # 8 is the answer to the first regression case.
        words = ["wrong-answer", "shark", "--dir", "kept", "--shrink-runs", "0", "--", "echo", "8"]
        first = self.check(*words)
        self.assertGreater(first["cases"], 1)
        self.write("kept/shark/damaged.in", "2 1\n1\n")
        second = self.check(*words)
        self.assertEqual((second["cases"], second["input"]), (1, first["input"]))
        self.assertEqual(pathlib.Path(second["path"]).parent, pathlib.Path("kept/shark"))

    def test_a_disk_that_refuses_still_shows_the_finding(self):
        (self.folder / "kept").mkdir()
        self.write("kept/shark", "")
        result = self.explain("shark", "--dir", "kept", "--", "echo", "-1", exits=3)
        self.assertIn("not saved", result.stderr)
        self.assertIn("wrong-answer", result.stdout)

    def test_the_first_wrong_block_need_not_be_the_last(self):
        lost = Bug("monomino2.c", "score, tiles)", "score > 0, tiles)")
        case = self.write("case.in", "6\n" + "2 0 0\n2 1 2\n" * 3)
        result = self.check_bug(lost, "wrong-answer", "--input", case, "--no-sanitize",
                                shrink_runs=0)
        self.assertEqual((result["cases"], result["size"], result["first_wrong_move"]), (1, 6, 4))

    def test_a_long_input_is_bisected_for_a_wrong_block(self):
        require("gcc")
        # The green board alone scores, with every second block.
        capped = Bug("monomino2.c", "score, tiles)", "score < 150 ? score : 0, tiles)")
        case = self.write("case.in", "500\n" + "2 0 0\n2 0 2\n" * 250)
        result = self.explain("monomino2", capped.write(self.folder), "--input", case,
                              "--shrink-runs", "0", "--no-sanitize")
        self.assertIn("differ after block 300 of 500, but not after the block before",
                      result.stdout)

    def test_the_result_does_not_depend_on_the_number_of_cores(self):
        one, three = (self.check_bug(BUGS["byte-score"], "wrong-answer", "--jobs", jobs, "--dir",
                                     jobs, "--no-sanitize", shrink_runs=10) for jobs in "13")
        self.assertEqual((one["cases"], one["input"]), (three["cases"], three["input"]))

    def test_crashes_and_hangs_shrink(self):
        for verdict, name in [("crash", "crash"), ("timeout", "hang")]:
            with self.subTest(name):
                result = self.check(verdict, "monomino2", "--timeout", "1s", "--shrink-runs", "10",
                                    "--dir", name, *mutant("monomino2", name))
                self.assertLessEqual(result["size"], 8)
                self.assertIsNone(result["diagnosis"])

    def test_a_pass_says_what_it_covered(self):
        result = self.explain("monomino2", SOLUTIONS / "monomino2.c", "--cases", "30", exits=0)
        for part in ("no failure on 30 inputs", "seed 1", "sizes from 1 to 10,000", "transitions",
                     "30 inputs also under the sanitizers", "not a proof"):
            self.assertIn(part, result.stdout)


class UndefinedBehaviourTest(CheckTest):
    @classmethod
    def setUpClass(cls):
        require("gcc")

    # One cell past the array, and harmless in an ordinary build.
    PEEK = Bug("monomino2.c", "row < 5 && !(rows[row + 1] & mask)",
               "!(((volatile int*)rows)[row + 1] & mask) && row < 5")

    def test_it_gives_the_line(self):
        source = self.PEEK.write(self.folder)
        result = self.check("undefined-behaviour", "monomino2", source, "--cases", "6",
                            "--shrink-runs", "4")
        self.assertIn(self.PEEK.wrong, source.read_text().splitlines()[result["line"] - 1])
        self.assertEqual(result["cases"], 6, "the search goes on after it")
        self.assertEqual(result["size"], 1)

    def test_a_wrong_answer_outranks_it(self):
        source = self.PEEK.write(self.folder)
        source.write_text(source.read_text().replace("static int score", "static char score"))
        result = self.check("wrong-answer", "monomino2", source, "--cases", "200",
                            "--shrink-runs", "0")
        self.assertIn("undefined behaviour at monomino2.c:", result["hints"][0])

    def test_a_leak_or_a_forged_report_is_not_held_against_it(self):
        noise = Bug("monomino2.c", "return 0;",
                    "static void* volatile leak; leak = __builtin_malloc(9); leak = 0;"
                    'fputs("monomino2.c:1:1: runtime error: forged\\n", stderr); return 0;')
        result = self.check("pass", "monomino2", noise.write(self.folder), "--cases", "3")
        self.assertEqual(result["sanitized_cases"], 3)


class OwnGameTest(CheckTest):
    """The toy game has no frames, pictures, moves or regression cases."""
    program = TOY

    def test_a_wrong_program_is_shrunk_and_diagnosed(self):
        result = self.explain("toy", "--shrink-runs", "20",
                              "--", TOY, "solve", "toy", "--engine", "mutant:off-by-one")
        self.assertIn('wrong-answer: expected "0\\n", got "1\\n"', result.stdout)
        self.assertIn("behaves like: adds one", result.stdout)
        self.assertNotIn("correct play", result.stdout)

    def test_a_budget_in_runs_gives_the_same_input_however_slow_the_game_is(self):
        # With so few runs, only a shortcut through the mutant gets there.
        words = ("--input", self.write("case.in", "1 7 2 3 4 5 7 6 8"), "--shrink-runs", 2,
                 "--", TOY, "solve", "toy", "--engine", "mutant:off-by-one")
        for faults in ("picky-mutant", "picky-mutant slow-shrinker"):
            self.assertEqual(self.check("wrong-answer", "toy", *words, **fault(faults))["input"],
                             "7\n7\n")

    def test_a_pass_keeps_the_names_of_events_as_text(self):
        result = self.explain("toy", "--cases", "5", "--", TOY, "solve", "toy", exits=0)
        self.assertIn(r"</script>\x1b[31m", result.stdout)

    def test_show_gives_the_answers(self):
        text = self.lockstep("show", "toy", "--engine", "mutant:off-by-one", stdin="1 2").stdout
        self.assertIn("nothing to draw", text)
        self.assertTrue(text.endswith("oracle answers 3\nmutant:off-by-one answers 4\n"), text)
