"""A mistake with a domain gives one compile error, which says what to write."""
import os
import subprocess
import unittest

from harness import PROGRAMS, ROOT

PRELUDE = """
#include <lockstep/for_all.hpp>
#include <lockstep/property.hpp>
using namespace lockstep;
enum class Suit { clubs };
class Secret { int value; };
struct Holder { std::vector<Secret> secrets; };
struct Borrower { const std::string& text; };
class Opaque { int value = 0; public: operator bool() const; };
int global;
int same(int x);
int writes(int* out);
Opaque hides(int x);
"""


def compiled(source, *flags):
    compiler = os.environ.get("LOCKSTEP_CXX", "c++")
    return subprocess.run([compiler, "-std=c++20", f"-I{ROOT}", "-xc++", "-", *flags],
                          input=source, capture_output=True, text=True,
                          env={**os.environ, "LC_ALL": "C"}, check=False)


class DomainErrors(unittest.TestCase):
    def assert_refused(self, source, advice, *flags):
        """There is one error for each piece of advice, which it gives."""
        result = compiled(source, "-fsyntax-only", *flags)
        errors = [line for line in result.stderr.splitlines() if "error: " in line]
        given = [next((it for it in advice if it in error), error) for error in errors]
        self.assertCountEqual(given, advice, result.stderr)

    def assert_one_error_each(self, form, *mistakes):
        """They share a file, as reading the headers is most of a compiler's time."""
        lines = [form.format(number=i, code=code) for i, (code, _) in enumerate(mistakes)]
        self.assert_refused(PRELUDE + "\n".join(lines), [advice for _, advice in mistakes])

    def test_domains_that_cannot_be_made(self):
        default = "Pass one, or write: template <> struct lockstep::gen::Default<T>"
        self.assert_one_error_each(
            "auto value_{number} = draw({code});",
            ("gen::any<Holder>()", default),
            ("gen::any<Borrower>()", default),
            ("gen::any<Suit>()", "gen::element_of"),
            ("gen::between(0, sizeof(int))", "gen::between<std::size_t>"),
            ("gen::one_of(gen::just(1), gen::just(2L))", "map()"))

    def test_what_is_no_domain_or_option_or_could_not_be_checked(self):
        self.assert_one_error_each(
            "{code}",
            ("LOCKSTEP_PROPERTY(A, A, (int), 7) {}", "gen::just(value)"),
            ("LOCKSTEP_AGREE(A, B, same, same, 1e-9);", "Tolerance{"),
            ("LOCKSTEP_AGREE(A, C, writes, writes, gen::just(&global));",
             "what a pointer leads to"),
            ("LOCKSTEP_AGREE(A, D, hides, hides);", "cannot compare"))

    def test_parameters_that_do_not_match_their_domains(self):
        calls = ("for_all([](int) {}, gen::bytes());", "for_all([] {}, gen::bytes());",
                 "const auto own = [](long x) { return x; }; agree(own, own, gen::bytes());",
                 'operation("a", [](short) {}, gen::bytes());')
        self.assert_one_error_each("void call_{number}() {{ {code} }}",
                                   *((it, "parameters do not match the domains") for it in calls))

    def test_flags_that_cannot_work_end_the_build_with_their_cause(self):
        source = "#include <lockstep/detail/build_flags.hpp>\nint main() {}"
        self.assert_refused(source, ["need RTTI"], "-fno-rtti")
        core, = PROGRAMS.parent.glob("lockstep/*core.a")
        linked = compiled(source, "-D_GLIBCXX_DEBUG", "-o", os.devnull, "-xnone", core)
        self.assertRegex(linked.stderr, "undefined.*Lockstep_was_built_with")
