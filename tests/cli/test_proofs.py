"""Properties whose every case is checked: unasked, and by `prove`."""
import os
import re
import shutil
import signal
import xml.etree.ElementTree as xml

from harness import PROGRAMS, unless_sanitized, wait_until
from testing import PropertyTest, input_in


class FiniteTest(PropertyTest):
    program = PROGRAMS / "finite-properties"

    def prove(self, name, *words, exits=0):
        proof, = self.json("prove", name, *words, exits=exits)["proofs"]
        return proof

    def logged(self):
        values = sorted(map(int, (self.folder / "log").read_text().split()))
        (self.folder / "log").unlink()
        return values


class Unasked(FiniteTest):
    def test_a_small_domain_has_each_case_once(self):
        for name in ("Small.Logs", "Small.LogsWhatItDraws"):
            self.assertIn("exhaustive: 1,000 cases", self.gtest(name, exits=0))
            self.assertEqual(self.logged(), list(range(1000)))

    def test_one_bad_value_is_found_on_every_seed(self):
        for seed in range(5):
            self.fails("Small.HasOneBadValue", "617", "int x = 617;", LOCKSTEP_SEED=str(seed))

    def test_it_may_reject_all_but_one(self):
        self.assertIn("exhaustive: 1 case", self.gtest("Small.RejectsNearlyAll", exits=0))
        self.gtest("Empty.RejectsAll", exits=1)

    def test_a_larger_domain_has_no_repeats(self):
        self.assertNotIn("exhaustive", self.gtest("Larger.Logs", exits=0))
        values = self.logged()
        self.assertEqual((len(values), len(set(values))), (1000, 1000))
        self.assertNotIn("exhaustive", self.gtest("Small.Logs", exits=0, LOCKSTEP_CASES="999"))

    def test_a_campaign_too_small_for_it_has_few(self):
        words = ("fuzz", "Larger.Logs", "--seed", 1, "--cases", 1000, "--jobs")
        digest = self.json(*words, 1)["digest"]
        self.assertGreater(len(set(self.logged())), 900)
        self.assertEqual(self.json(*words, 3)["digest"], digest)

    def test_a_rare_endless_draw_is_not_called_exhausted(self):
        self.assertNotIn("exhaustive", self.gtest("Larger.OnlyNowAndThen", exits=0))
        segment, = self.json("fuzz", "Larger.OnlyNowAndThen", "--cases", 500)["segments"]
        self.assertEqual((segment["exhaustive"], segment["cases"]), (False, 500))
        self.assertFalse(self.prove("Larger.OnlyNowAndThen", exits=2)["holds"])

    def test_a_campaign_stops_when_it_has_had_them_all(self):
        digests = set()
        for words in (("--time", "1h"), ("--cases", 1000, "--jobs", 1), ("--cases", 9999)):
            segment, = self.json("fuzz", "Small.Logs", *words)["segments"]
            self.assertEqual((segment["exhaustive"], segment["cases"]), (True, 1000))
            self.assertEqual(set(self.logged()), set(range(1000)))
            digests.add(segment["digest"])
        for shard in (0, 1):
            self.lockstep("fuzz", "Small.Logs", "--seed=1", f"--shard={shard}/2", "--dir", shard)
        self.assertEqual(digests, {self.json("report", 0, 1)["digest"]})
        self.assertIn("exhaustive: it holds", self.lockstep("report", 0, 1).stdout)


class Counts(FiniteTest):
    def test_every_shape_has_its_count_for_any_jobs(self):
        names = re.findall(r"(?m)^Counted\.\w+", self.lockstep("list").stdout)
        self.assertEqual(len(names), 15)
        for jobs in (1, 3):
            proofs = self.json("prove", *names, "--up-to", 3, "--jobs", jobs)["proofs"]
            self.assertEqual({it["game"]: it["holds"] and it["cases"] for it in proofs},
                             {it: int(it.split("_")[1]) for it in names})

    def test_shards_split_any_shape(self):
        names = re.findall(r"(?m)^Counted\.\w+", self.lockstep("list").stdout)
        for shard in range(3):
            proofs = self.json("prove", *names, "--up-to=3", f"--shard={shard}/3", "--dir", shard)
            self.assertEqual({it["holds"] for it in proofs["proofs"]}, {False})
        self.assertEqual({it["game"]: it["holds"] and it["cases"]
                          for it in self.json("report", 0, 1, 2)["proofs"]},
                         {it: int(it.split("_")[1]) for it in names})
        self.assertIn("there is no proof of", self.lockstep("report", 0, 2, exits=3).stdout)

    def test_a_type_that_holds_itself_is_bounded(self):
        self.assertEqual(self.prove("Endless.Nodes", "--up-to", 2)["cases"], 1 + 2 + 3 * 2)

    def test_the_scope_says_what_was_covered(self):
        self.assertIn("at most 3 items", self.prove("Counted.Lists_15", "--up-to", 3)["scope"])
        it = self.prove("Holds.ButForSome")
        self.assertRegex(it["scope"], "-500000 to 499999, but for 500 that assume at finite.cpp")
        self.assertEqual((it["holds"], it["cases"], it["rejected"]), (True, 999_500, 500))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_right_code_holds(self):
        self.assertTrue(self.prove("Holds.ThoughSomeAreSlow", "--timeout", "300ms")["holds"])
        self.assertTrue(self.prove("Holds.UnderTraps")["holds"])
        self.assertTrue(self.prove("Once.IsKilled")["holds"])


class Failures(FiniteTest):
    def test_the_exact_case_is_blamed(self):
        for name, check, values in (("AtOneValue", "answer", [-345678]),
                                    ("AtOnePair", "answer", [-77, 43210]),
                                    ("ByThrowing", "answer", [345678]),
                                    ("ByCrashing", "crash", [345678]),
                                    ("ByHanging", "hang", [345678]),
                                    ("ByAsserting", "assertion", [345678]),
                                    ("InADraw", "assertion", [345678, 617])):
            with self.subTest(name):
                timeout = "300ms" if check == "hang" else "1m"
                it = self.prove("Wrong." + name, "--timeout", timeout, exits=1)
                self.assertEqual((it["holds"], it["property"]), (False, check))
                self.assertEqual([int(x) for x in re.findall(r"= (-?\d+);", it["input"])], values)

    @unless_sanitized
    def test_a_nan_s_payload_is_reached_and_replays(self):
        it = self.prove("Wrong.AtANaN", "--dir", "d", exits=1)
        self.assertEqual(it["input"], "float argument_1 = std::bit_cast<float>(0xff801234u);\n")
        self.lockstep("replay", "Wrong.AtANaN", *self.folder.glob("d/findings/*"), exits=1)

    def test_the_shortest_list_comes_first(self):
        self.assertTrue(self.prove("Wrong.InAList", "--up-to", 1)["holds"])
        done = self.lockstep("prove", "Wrong.InAList", "--up-to", 5, exits=1)
        self.assertEqual(input_in(done.stdout), ["std::vector<int> list = {7, 3};"])
        self.assertNotIn("warning", done.stdout)

    def test_neither_the_compiler_nor_the_bound_hides_a_bug(self):
        for name, value in (("Overflow", "46341"), ("Division", "-1;"), ("Subnormal", "3777"),
                            ("SubnormalDraw", "1.08e-43f"), ("NegativeZero", "-0.0f"),
                            ("ListInAList", "{2, 2}"), ("RareList", "377")):
            with self.subTest(name):
                words = ("--up-to", 2) * ("List" in name)
                proof, = self.json("prove", "Hidden." + name, *words, exits=1,
                                   env=os.environ | {"FLUSH": "1"})["proofs"]
                self.assertIn(value, proof["input"])

    def test_a_failure_that_comes_once_is_not_lost(self):
        for name in ("Once.Differs", "Once.Crashes"):
            self.assertFalse(self.prove(name, exits=1)["holds"])
            (self.folder / "happened").rmdir()

    def test_failures_are_counted_and_placed(self):
        it = self.prove("Wrong.InRanges", "--html", "page.html", exits=1)
        self.assertEqual((it["cases"], it["failed"]), (10**6, 55_556))
        self.assertEqual(it["failing"], [{"from": "-400001", "to": "-400001", "cases": 1},
                                         {"from": "1234", "to": "56788", "cases": 55_555}])
        self.assertRegex((self.folder / "page.html").read_text(), "(?s)55,555.*<svg")
        self.assertEqual(self.prove("Wrong.InRangesOfABody", "--keep-going", exits=1)["failing"],
                         [{"from": "1234", "to": "5677", "cases": 4444}])

    def test_one_failure_stops_no_other_proof(self):
        proofs = self.json("prove", "Wrong.AtOneValue", "Holds.ButForSome", exits=1)["proofs"]
        self.assertEqual([it["holds"] for it in proofs], [False, True])

    def test_deleting_its_finding_makes_no_proof(self):
        self.prove("Wrong.AtOneValue", "--dir", "d", "--keep-going", exits=1)
        shutil.rmtree(self.folder / "d/findings")
        self.assertFalse(self.json("report", "d", exits=3)["proofs"][0]["holds"])
        self.assertFalse(self.prove("Wrong.AtOneValue", "--dir", "d", exits=1)["holds"])


class Unfinished(FiniteTest):
    def test_what_cannot_finish_is_refused_with_its_count(self):
        self.refused("about 1.8e19 cases; narrow", "prove", "Huge.Words", "--dir", "d")
        self.refused("281,474,976,710,656 cases", "prove", "Huge.Slow")
        self.refused("with --up-to N", "prove", "Wrong.InAList")
        self.refused("lower --up-to", "prove", "Wrong.InAList", "--up-to", 40)
        self.refused("--shard needs --dir", "prove", "Small.Logs", "--shard", "0/2")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_slow_start_is_not_taken_for_a_slow_proof(self):
        self.assertTrue(self.prove("Holds.ThoughItStartsSlowly", "--jobs", 1)["holds"])

    def test_no_case_is_no_proof(self):
        self.assertFalse(self.prove("Empty.RejectsAll", exits=3)["holds"])
        self.assertFalse(self.prove("Counted.Grids_26", "--up-to", 0, exits=3)["holds"])

    def test_running_out_of_time_is_no_proof(self):
        first = self.prove("Huge.Slow", "--time", "50ms", "--dir", "d", exits=3)
        second = self.prove("Huge.Slow", "--time", "50ms", "--dir", "d", exits=3)
        self.assertFalse(second["holds"])
        self.assertGreater(second["cases"], first["cases"])

    def test_an_interrupted_proof_resumes(self):
        words = ("Holds.UntilItIsStopped", "--dir", "d", "--timeout", "1h")
        process = self.start("prove", *words)
        wait_until((self.folder / "happened").exists, "the proof to get stuck")
        self.assertRegex(next(it for it in process.stderr if "%" in it), "of 1,000,000 cases")
        process.send_signal(signal.SIGTERM)
        self.assertIn("not proved", process.communicate()[0])
        self.lockstep("report", "d", "--junit", "out.xml", exits=3)
        self.assertIsNone(xml.parse(self.folder / "out.xml").find(".//testcase/failure"))
        it = self.prove(*words)
        self.assertEqual((it["holds"], it["cases"]), (True, 10**6))
        self.assertIn("\nproved\n", self.lockstep("report", "d").stdout)

    def test_two_builds_do_not_add_up(self):
        self.prove("Small.Logs", "--shard", "0/2", "--dir", 0)
        self.program = shutil.copy(self.program, self.folder / "rebuilt")
        with open(self.program, "a") as program:
            program.write("edited")
        self.prove("Small.Logs", "--shard", "1/2", "--dir", 1)
        self.assertFalse(any(it["holds"] for it in self.json("report", 0, 1, exits=3)["proofs"]))
        self.assertIn("has changed", self.lockstep("prove", "Small.Logs", "--dir", 0).stderr)
        self.assertTrue(self.json("report", 0, 1)["proofs"][0]["holds"])


class Errors(FiniteTest):
    def test_a_proof_gives_the_worst_error_and_plots_it(self):
        it = self.prove("Ulps.Within", "--html", "page.html")
        self.assertEqual(it["worst"], {"error": 2, "unit": "ulps",
                                       "input": "float argument_1 = 1.9999999f;\n"})
        self.assertIn("The error (ulps) against", (self.folder / "page.html").read_text())

    def test_a_test_and_a_campaign_climb_towards_it(self):
        self.assertRegex(self.gtest("Ulps.Climbs", exits=0), r"error is \S+ absolute, for int")
        self.lockstep("fuzz", "Ulps.Climbs", "--seed=1", "--jobs=1", "--cases=20000", "--dir", "d")
        worst = self.json("report", "d")["segments"][0]["worst"]
        self.assertEqual((worst["error"], worst["input"]), (1e9, "int argument_1 = 123456;\n"))


class Example(FiniteTest):
    program = PROGRAMS / "proofs"

    @unless_sanitized
    def test_proofs_find_what_its_tests_miss(self):
        self.assertTrue(self.prove("Right.Search", "--up-to", 1)["holds"])
        self.assertIn("{91}", self.prove("Planted.Search", "--up-to", 2, exits=1)["input"])
