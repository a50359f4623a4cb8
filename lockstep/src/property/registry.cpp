#include <lockstep/detail/mains.hpp>

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/execute/afresh.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/property/property.hpp"
#include "lockstep/src/subject/cases.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/text.hpp"

#include <cstdlib>
#include <deque>

namespace lockstep::detail {
namespace {

constexpr const char* case_variable = "LOCKSTEP_CASE_IN_HAND";
constexpr const char* subject_variable = "LOCKSTEP_PROPERTY_IN_HAND";

// They arrive during static initialisation.
std::deque<Property>& registry() {
    static std::deque<Property> properties;
    return properties;
}

}  // namespace

Property& register_property(const Declaration& declaration, Registration registration) {
    return registry().emplace_back(declaration, std::move(registration));
}

void hand_case_on() {
    if (CaseReport::current == nullptr) return;
    setenv(subject_variable, CaseReport::current->subject.c_str(), 1);
    setenv(case_variable, drawn_input(CaseScope::so_far()).text.c_str(), 1);
}

bool is_for_another(const std::string& name) {
    return subject_of_fresh_worker().value_or(environment_value(subject_variable).value_or(name)) !=
           name;
}

bool has_case_handed_on() { return environment_value(case_variable).has_value(); }

bool add_regression(Property& property, const char* token) {
    property.pin(token);
    return true;
}

Subjects all_properties() {
    return mapped(registry(), [](const Subject& it) { return &it; });
}

TestReport test_property(const Property& property, std::uint64_t repeat) {
    if (const auto text = environment_value(case_variable))
        return {
            property.run(parse(property, {*text}), {{oracle_id + 1}}, nullptr).verdict.is<Passed>()
                ? Verdict(Passed())
                : Unchecked{"the case that was handed on did not pass"}};
    const SubjectInfo& info = property.info();
    const Subject* const first = subject_named(all_properties(), info.name);
    if (first != nullptr && first != &property && !info.words.is_call) {
        return {
            Unchecked{"the property at " + first->info().summary + " is also called " + info.name}};
    }
    const TestRun test = property.test_run(repeat);
    const CheckPlan plan{.engines = engines_of_kind(info, EngineKind::real), .skips_repeats = true};
    property.forget_repeats();
    try {
        TestReport pins =
            info.regressions.empty() ? TestReport() : test.check_regressions(plan.engines);
        if (pins.finding) return pins;
    } catch (const Breakdown&) {
        // A pin that cannot be checked is an error, unless the property skips every case.
        if (TestReport all = test.check_generated(plan); all.verdict.is<Rejected>()) return all;
        throw;
    }
    return test.check_generated(plan, true);
}

}  // namespace lockstep::detail
