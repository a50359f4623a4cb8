#pragma once

#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/subject.hpp>

#include "lockstep/src/search/test_run.hpp"

namespace lockstep::detail {

// Runs the claim, with a test framework's assertions going to CaseReport::current.
using Interceptor = void (*)(Claim& claim, Extent extent);

// A body is its own reference, and an agreement has two sides. A case is only the means to draw:
// its values exist while it runs.
class Property final : public Subject {
public:
    Property(const Declaration& declaration, Interceptor interceptor);

    void pin(std::string_view token);

    const SubjectInfo& info() const override { return info_; }
    Workload workload(std::size_t index) const override;
    Case parse(Reader& reader) const override;
    Result run(const Case& input, const CheckPlan& plan, Tally* tally) const override;
    Input describe(const Case& input) const override;
    std::string fingerprint(const Case& input) const override;

private:
    Claim& claim() const;
    Result run_claim(const Case& input, Extent extent, bool shows, Tally* tally = nullptr) const;
    Result run_stored(const Choices& stored, Extent extent) const;

    Claim* (*make_)();
    Interceptor interceptor_;
    SubjectInfo info_;
    std::vector<std::string> sides_;
    mutable std::vector<std::string> parameters_;
    mutable std::unique_ptr<Claim> claim_;
};

// It lasts as long as the program, among all_properties().
Property& register_property(const Declaration& declaration, Interceptor interceptor);

// Its pins, and then generated cases. Throws Breakdown or InputError.
TestReport test_property(const Property& property, std::uint64_t repeat);

}  // namespace lockstep::detail
