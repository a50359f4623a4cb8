"""Patterns, pools of handles, faults, and what comes without asking."""
import re

from test_known_inputs import InputTest


class Generation(InputTest):
    seeds = range(1)

    def on_each_seed(self, name, expected, **environment):
        for seed in self.seeds:
            with self.subTest(name, seed=seed):
                output = self.run_test(name, LOCKSTEP_SEED=str(seed), **environment)
                self.assertRegex(output, "input " + expected + " to try")

    def test_a_pattern_shrinks_to_its_shortest_match(self):
        self.on_each_seed("Patterns.Shrink", 'std::string any = "a0"; .* = "0.0-a";')

    def test_handles_are_named_by_their_makers(self):
        self.on_each_seed("Pools.Files", r'(open_\d = open\(\); |write\(open_1, "a"\); ){4}'
                          r"merge_1 = merge\(open_2, open_1\); // <- goes wrong")
        self.run_test("Pools.Files", exits=0, ODD="mended")
        self.assertIn("use was never enabled", self.run_test("Pools.NeverFilled"))
        self.assertIn("merge never had all its handles", self.run_test("Pools.NeverHaveEnough"))
        self.run_test("Pools.AreFiltered", exits=0)

    def test_a_finding_with_handles_is_seen_to_be_fixed(self):
        self.fuzz("Pools.Files", "--dir", "d", cases=3000)
        result = self.fuzz("Pools.Files", "--dir", "d", cases=3000, exits=0, ODD="mended")
        self.assertEqual(result["findings"][0]["status"], "fixed")

    def test_a_failure_lists_the_faults_that_it_needs(self):
        self.on_each_seed("Faults.NeedTwo", r"// fault: read, at call \d+ of it "
                          "// fault: disk full, at call 1 of it")
        self.on_each_seed("Faults.NeedOneOfMany", "// fault: write, at call 173 of it")
        self.on_each_seed("Faults.InAnAllocator",
                          r".* = \{5\}; // fault: allocation, at call 1 of it")
        self.on_each_seed("Faults.InNew",
                          '.* = ""; // any value // fault: operator new, at call 2 of it',
                          LOCKSTEP_TIMEOUT="1m")

    def test_cases_have_no_fault_one_or_many(self):
        shares = self.fuzz("Faults.NeedTwo", cases=9000, exits=0, ODD="mended")["segments"][0]
        self.assertGreater(min(shares["labels"][it] for it in ("none", "one", "many")), 500)
        self.run_test("Outside.*:Faults.AreTheSame*", exits=0)

    def test_awkward_values(self):
        for seed in self.seeds:
            output = self.run_test("Defaults.*", LOCKSTEP_SEED=str(seed))
            self.assertEqual(re.findall(r"(\d+) FAILED TEST", output), ["4"])

    def test_long_runs(self):
        self.assertEqual(self.run_test("Lengths.*", ODD="asked").count("push()"), 1024)
        finding, = self.fuzz("Lengths.ManyCalls", cases=30_000)["findings"]
        self.assertEqual(finding["input"].count("push()"), 1024)

    def test_a_loop_that_rejects_draws_is_no_hang(self):
        self.run_test("Loops.RejectDraws", exits=0, LOCKSTEP_CASES="30", LOCKSTEP_TIMEOUT="60s")
        self.run_test("Loops.RetryFaults", exits=0)
