#pragma once

#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/erased_game.hpp>

#include <memory>

namespace lockstep::detail {

// Lets a property stand where a game would. Its one engine is the body; an agreement has an oracle
// and an engine. A case is only the means to draw: its values exist while it runs.
class PropertyGame final : public ErasedGame {
public:
    explicit PropertyGame(const Declaration& declaration);

    void add_regression(std::string_view token);

    const GameInfo& info() const override { return info_; }

    AnyCase parse(Reader& reader) const override;
    std::string print(const AnyCase& input) const override;
    std::size_t size(const AnyCase& input) const override;
    bool same(const AnyCase& one, const AnyCase& other) const override;

    void prepare() const override {}
    AnyCase generate(std::size_t generator, Random& random, std::uint64_t ordinal) const override;
    AnyCase decode(std::span<const std::uint8_t> bytes) const override;

    // A hash of the arguments.
    std::string solve(EngineId engine, const AnyCase& input) const override;
    CheckResult check(const AnyCase& input, const CheckPlan& plan, Tally* tally) const override;
    Workload workload(std::size_t index) const override;

private:
    Claim& claim() const;
    CheckResult run(const AnyCase& input, Extent extent, bool shows, Tally* tally) const;

    Claim* (*make_)();
    GameInfo info_;
    std::vector<std::string> sides_;
    mutable std::vector<std::string> parameters_;
    mutable std::unique_ptr<Claim> claim_;
};

}  // namespace lockstep::detail
