#pragma once

// Catch2 3 changes its inner interfaces often. So cases run as a test of a run of their own, whose
// one reporter is ours.

#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/framework.hpp>

#include <catch2/catch_config.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_run_context.hpp>
#include <catch2/internal/catch_stdstreams.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>

#include <exception>
#include <ostream>
#include <stdexcept>

#if CATCH_VERSION_MINOR >= 3
#define LOCKSTEP_DETAIL_CATCH_SKIPS
#endif

namespace lockstep::detail::catch2 {

template <class Config>
std::vector<std::string> chosen_sections(const Config& config) {
    if constexpr (requires { config.getSectionsToRun(); }) {
        return config.getSectionsToRun();
    } else {
        std::vector<std::string> sections;
        for (const auto& it : config.getPathFilters()) {
            if (it.type == decltype(it.type)::Section) sections.push_back(it.filter);
        }
        return sections;
    }
}

class Reporter final : public Catch::EventListenerBase {
public:
    using EventListenerBase::EventListenerBase;

    void assertionEnded(const Catch::AssertionStats& stats) override {
        const NotUnderTest ours;
        const Catch::AssertionResult& it = stats.assertionResult;
        const Catch::SourceLineInfo place = it.getSourceInfo();
#ifdef LOCKSTEP_DETAIL_CATCH_SKIPS
        if (it.getResultType() == Catch::ResultWas::ExplicitSkip)
            return report_skip(place.file, static_cast<int>(place.line),
                               std::string(it.getMessage()));
#endif
        if (it.isOk()) return;
        std::string text = it.hasExpression() ? it.getExpressionInMacro() : "";
        if (it.hasExpandedExpression()) text += "\nwith expansion: " + it.getExpandedExpression();
        if (it.getResultType() == Catch::ResultWas::DidntThrowException) text += "\nthrew nothing";
        // Some versions have the assertion's own among the others.
        const std::string own(it.getMessage());
        const bool is_among =
            !stats.infoMessages.empty() && stats.infoMessages.back().message == own;
        if (it.hasMessage() && !is_among) text += "\nwith message: " + own;
        for (const Catch::MessageInfo& info : stats.infoMessages)
            text += "\nwith message: " + info.message;
        report_assertion(place.file, static_cast<int>(place.line),
                         std::string_view(text).substr(text.starts_with('\n')));
    }

    // The test is a section too.
    void sectionStarting(const Catch::SectionInfo& it) override {
        if (std::exchange(has_begun_, true))
            report_assertion(it.lineInfo.file, static_cast<int>(it.lineInfo.line),
                             "a SECTION cannot be inside a property");
    }

private:
    bool has_begun_ = false;
};

struct Invoker final : Catch::ITestInvoker {
    explicit Invoker(const std::function<void()>& given) : work(&given) {}

    void invoke() const override {
        take_back_signals();
        try {
            if (const auto* const once = std::exchange(work, nullptr)) (*once)();
        } catch (...) {
            thrown = std::current_exception();
        }
    }

    mutable const std::function<void()>* work;
    mutable std::exception_ptr thrown;
};

inline void with_own_capture(const std::string& name, const std::function<void()>& work) {
    const Catch::Config config{Catch::ConfigData()};
    Catch::RunContext run(&config, Catch::Detail::make_unique<Reporter>(&config));
    auto test = Catch::makeTestCaseInfo("", {name, ""}, CATCH_INTERNAL_LINEINFO);
    Invoker invoker(work);
    run.runTest({test.get(), &invoker});
    if (invoker.thrown) std::rethrow_exception(invoker.thrown);
}

inline void end_case() {}

}  // namespace lockstep::detail::catch2

// No reporter hears of a GENERATE, and a property would try only its first value. This is a better
// match than Catch2's own, for the place that the macro gives.
namespace Catch::Generators {
template <class Expression>
auto generate(StringRef name, SourceLineInfo&& place, const Expression& expression) {
    if (lockstep::detail::is_in_case())
        throw std::logic_error("GENERATE cannot be inside a property");
    return generate(name, place, expression);
}
}  // namespace Catch::Generators
