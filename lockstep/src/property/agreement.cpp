#include <lockstep/property.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"

#include <fmt/format.h>

#include <new>

namespace lockstep::detail {
namespace {

// Each text continues its side's name.
void report_sides(std::string cause, const std::string& where, const std::string& expected,
                  const std::string& actual) {
    CaseReport& report = *CaseReport::current;
    const auto& names = report.side_names;
    const std::size_t width = std::max(names[0].size(), names[1].size());
    report.fail(checks::answer, std::move(cause),
                fmt::format("differs from {0}{1}:\n{0:{5}} {2}\n{3:{5}} {4}", names[0], where,
                            expected, names[1], actual, width));
}

}  // namespace

Thrown thrown_now() {
    try {
        throw;
    } catch (const Rejection&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        const Failure failure = failure_from_exception();
        return {failure.cause, failure.message};
    }
}

void begin_arguments() { enter({.role = Role::generator}); }

void begin_side(bool fast) {
    if (fast) audit();
    enter({fast ? oracle_id + 1 : oracle_id});
}

void compare_thrown(const Thrown& expected, const Thrown& actual, const std::string& result) {
    if (expected.type == actual.type) return label("both threw " + expected.type);
    const auto text = [&](const Thrown& it) {
        return it.type.empty() ? "gave " + result : it.what;
    };
    report_sides(actual.type.empty() ? "no exception" : actual.type, "", text(expected),
                 text(actual));
}

void report_difference(std::size_t argument, const std::string& expected,
                       const std::string& actual) {
    const std::string verb = argument == 0 ? "gave " : "left ";
    report_sides("", argument == 0 ? "" : fmt::format(" in argument {}", argument), verb + expected,
                 verb + actual);
}

}  // namespace lockstep::detail
