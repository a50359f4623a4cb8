#pragma once

// A subject that does what its script says, whatever the case.

#include <lockstep/detail/subject.hpp>

#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/support/posix.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace lockstep::detail {

enum class Act : std::uint8_t { passes, fails, dies, is_rejected, says_nothing };

class Scripted final : public Subject {
public:
    // One act for each run, in whichever worker. The last goes on for ever.
    explicit Scripted(std::vector<Act> script) : script_(std::move(script)) {
        info_.name = "scripted";
        info_.engines = {{"code", EngineKind::oracle}};
        info_.generators = {{"numbers"}};
        info_.checks = {checks::assertion, checks::crash};
    }

    std::size_t runs() const { return *runs_; }

    // Of the case "7".
    Finding finding() const {
        Outcome outcome;
        outcome.result.fail({{}, checks::assertion, "fails"});
        outcome.input = describe(Text{"7"});
        return findings_in({this}, outcome).front();
    }

    const SubjectInfo& info() const override { return info_; }
    Case parse(Reader& reader) const override { return Text{std::string(reader.rest())}; }
    Case build(const Case& drawn) const override {
        return Text{std::to_string(std::get<Seeded>(drawn).ordinal)};
    }
    Input describe(const Case& input) const override { return {input, input.as<Text>()->text, 1}; }

    Result run(const Case& /*input*/, const CheckPlan& /*plan*/, Tally* /*tally*/) const override {
        enter(Actor{});
        switch (script_[std::min((*runs_)++, script_.size() - 1)]) {
            case Act::passes: return {Passed()};
            case Act::fails: return {Failed{{{{}, checks::assertion, "fails"}}}};
            case Act::dies: std::_Exit(0);
            case Act::is_rejected: return {Rejected{"its script"}};
            case Act::says_nothing: break;
        }
        return {};
    }

private:
    SubjectInfo info_;
    std::vector<Act> script_;
    std::shared_ptr<void> memory_ = shared_memory(sizeof(std::atomic<std::size_t>));
    std::atomic<std::size_t>* runs_ = new (memory_.get()) std::atomic<std::size_t>;
};

}  // namespace lockstep::detail
