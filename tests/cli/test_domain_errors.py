"""A mistake with a domain gives one compile error, which says what to write."""
import os
import subprocess
import unittest

from harness import PROGRAMS, ROOT

PRELUDE = """
#include <lockstep/gen.hpp>
using namespace lockstep;
enum class Suit { clubs };
class Secret { int value; };
struct Holder { std::vector<Secret> secrets; };
struct Borrower { const std::string& text; };
"""


def compiled(source, *flags):
    compiler = os.environ.get("LOCKSTEP_CXX", "c++")
    return subprocess.run([compiler, "-std=c++20", f"-I{ROOT}", "-xc++", "-", *flags],
                          input=source, capture_output=True, text=True,
                          env={**os.environ, "LC_ALL": "C"}, check=False)


class DomainErrors(unittest.TestCase):
    def assert_one_error(self, domain, advice):
        self.assert_refused(f"{PRELUDE} auto value = draw({domain});", advice)

    def assert_refused(self, source, advice, *flags):
        result = compiled(source, "-fsyntax-only", *flags)
        errors = [line for line in result.stderr.splitlines() if "error: " in line]
        self.assertEqual(len(errors), 1, result.stderr)
        self.assertIn(advice, errors[0])

    def test_a_member_with_no_domain(self):
        self.assert_one_error("gen::any<Holder>()", "lockstep::gen::Default<T>")

    def test_a_reference_that_would_dangle(self):
        self.assert_one_error("gen::any<Borrower>()", "lockstep::gen::Default<T>")

    def test_an_enum(self):
        self.assert_one_error("gen::any<Suit>()", "gen::element_of")

    def test_ends_of_different_types(self):
        self.assert_one_error("gen::between(0, sizeof(int))", "gen::between<std::size_t>")

    def test_alternatives_of_different_types(self):
        self.assert_one_error("gen::one_of(gen::just(1), gen::just(2L))", "map()")

    def test_what_is_no_domain_or_option(self):
        start = "#include <lockstep/property.hpp>\nint same(int x) { return x; }\n"
        self.assert_refused(start + "LOCKSTEP_PROPERTY(A, B, (int), 7) {}", "gen::just(value)")
        self.assert_refused(start + "LOCKSTEP_AGREE(A, B, same, same, 1e-9);", "Tolerance{")

    def test_parameters_that_do_not_match_their_domains(self):
        start = "#include <lockstep/for_all.hpp>\nusing namespace lockstep;\nvoid f() { "
        for call in ("for_all([](int) {}, gen::bytes());", "for_all([] {}, gen::bytes());",
                     "const auto same = [](int x) { return x; }; agree(same, same, gen::bytes());",
                     'operation("a", [](int) {}, gen::bytes());'):
            self.assert_refused(start + call + "}", "parameters do not match the domains")

    def test_flags_that_cannot_work_end_the_build_with_their_cause(self):
        source = "#include <lockstep/detail/build_flags.hpp>\nint main() {}"
        self.assert_refused(source, "need RTTI", "-fno-rtti")
        core, = PROGRAMS.parent.glob("lockstep/*core.a")
        linked = compiled(source, "-D_GLIBCXX_DEBUG", "-o", os.devnull, "-xnone", core)
        self.assertRegex(linked.stderr, "undefined.*Lockstep_was_built_with")

    def test_what_an_agreement_could_not_check(self):
        start = "#include <lockstep/property.hpp>\nusing namespace lockstep;\n"
        self.assert_refused(start + "int x; int f(int* out) { return *out = 1; }\n"
                            "LOCKSTEP_AGREE(A, B, f, f, gen::just(&x));", "what a pointer leads to")
        self.assert_refused(start + "class R { int x = 0; public: operator bool() const; };\n"
                            "R f(int); LOCKSTEP_AGREE(A, B, f, f);", "cannot compare")
