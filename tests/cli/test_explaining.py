"""What a shrunk failure says of which values and lines matter."""
from harness import PROGRAMS, ROOT
from testing import PropertyTest, input_in


class Explaining(PropertyTest):
    program = PROGRAMS / "guided"

    def shown(self, name, timeout="1m"):
        lines = input_in(self.marked_gtest(name, exits=1, LOCKSTEP_TIMEOUT=timeout))
        return [it for it in lines if not it.startswith("//")]

    def test_values_that_do_not_matter(self):
        for name, values in {
                "Arguments": ["int width = 0;  // any value", "int height = 32768;",
                              "std::vector<int> rest = {};  // any value"],
                "Members": ['Image image = Image{0 /* any value */, 7, "" /* any value */};'],
                "Calls": ["put(0 /* any value */, 5);",
                          "get(0 /* any value */);  // <- goes wrong"],
                "OnlyOneOfTwo": ["int one = 0;  // any value", "int other = 0;"],
                "InALoop": ["int steps = 4;"]}.items():
            with self.subTest(name):
                self.assertEqual(self.shown("Marks." + name), values)

    def test_a_simplest_value_may_still_matter(self):
        for name in ("Zero", "Differs", "Narrow", "Present", "NotEmpty", "Assumed"):
            with self.subTest(name):
                self.assertNotIn("any value", "".join(self.shown("Unmarked." + name)))

    def test_a_slow_case_is_explained_only_in_a_slow_build(self):
        self.assertEqual(self.shown("Unmarked.Slow", timeout="5s"), ["int first = 0;"])
        self.assertEqual(self.shown("Unmarked.Slow"), ["int first = 0;  // any value"])

    def finding(self, name):
        return self.json("fuzz", name, "--cases", 500, "--seed", 1, "--dir", name,
                         "--timeout", "1m", exits=1)["findings"][0]

    def test_the_line_that_only_failures_run(self):
        source = (ROOT / "tests/guided/explained.cpp").read_text().splitlines()
        line = next(at + 1 for at, it in enumerate(source) if "the planted bug" in it)
        for name in ("Lines.OfAWrongValue", "Lines.OfACrash"):
            with self.subTest(name):
                self.assertEqual(self.finding(name)["lines"][0], f"explained.cpp:{line}")
        self.assertIn(f"runs explained.cpp:{line}",
                      self.gtest("Lines.OfAWrongValue", exits=1, LOCKSTEP_TIMEOUT="1m"))
        self.assertEqual(self.finding("Marks.Members")["lines"], [])

    def test_a_campaign_keeps_the_marks_out_of_the_stored_input(self):
        finding = self.finding("Marks.Arguments")
        self.assertIn("any value", finding["marked"])
        self.assertNotIn("any value", (self.folder / finding["path"]).read_text())
        self.assertIn("int width = 0;  // any value",
                      self.lockstep("report", "Marks.Arguments", exits=1).stdout)
        self.assertEqual(self.finding("Marks.Arguments")["marked"], finding["marked"])
