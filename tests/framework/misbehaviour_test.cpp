// Whatever else goes wrong around it, a planted failure never ends as a pass or as `fixed`.

#include <lockstep/random.hpp>

#include "lockstep/src/campaign/campaign.hpp"
#include "lockstep/src/campaign/summary.hpp"
#include "lockstep/src/search/test_run.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t cases_in_a_run = 40;

class Misbehaving final : public Subject {
public:
    explicit Misbehaving(std::uint64_t seed) : seed_(seed) {
        info_.name = "misbehaving";
        info_.engines = {{"code", EngineKind::oracle}};
        info_.generators = {{"numbers"}};
        info_.checks = {checks::assertion, checks::crash, checks::hang, checks::memory};
    }

    bool has_failed() const { return counts_->failures > 0; }
    bool always_fails() const { return odds_ == 1; }

    const SubjectInfo& info() const override { return info_; }
    Case parse(Reader& reader) const override { return Text{std::string(reader.rest())}; }
    Case build(const Case& drawn) const override {
        return Text{std::to_string(std::get<Seeded>(drawn).ordinal)};
    }
    Input describe(const Case& input) const override { return {input, input.as<Text>()->text, 1}; }

    Result run(const Case& input, const CheckPlan& /*plan*/, Tally* /*tally*/) const override {
        enter(Actor{});
        Random luck(combine(seed_, counts_->runs++));
        if (luck.one_in(60)) std::raise(SIGKILL);  // as if from outside
        if (input.as<Text>()->text != planted_) {
            if (luck.one_in(10)) return {Rejected{"chance"}};
            return luck.one_in(10) ? Result() : Result{Passed()};
        }
        if (odds_ == 0 ? has_failed() : !luck.one_in(odds_)) return {Passed()};
        ++counts_->failures;
        switch (manner_) {
            case 0: std::_Exit(0);
            case 1: std::abort();
            case 2: throw std::out_of_range("planted");
            case 3: std::raise(SIGTERM); break;
            case 4: pause(); break;
            default: break;
        }
        return {Failed{{{{}, checks::assertion, "fails"}}}};
    }

private:
    struct Counts {
        std::atomic<std::uint64_t> runs;
        std::atomic<std::uint64_t> failures;
    };

    SubjectInfo info_;
    std::uint64_t seed_;
    Random plan_{seed_};
    std::string planted_ = std::to_string(plan_.below(cases_in_a_run / 2));
    int odds_ = plan_.pick({0, 1, 1, 2});
    std::uint64_t manner_ = seed_ % 7;
    std::shared_ptr<void> memory_ = shared_memory(sizeof(Counts));
    Counts* counts_ = new (memory_.get()) Counts;
};

struct Ended {
    bool is_green = false;
    bool says_fixed = false;
};

Ended campaign(const Subject& subject, const Path& folder, Random& random, bool fills_disk) {
    Store store({folder, 1, {}});
    store.state().wanted_cases = cases_in_a_run;
    const RunSettings settings{.engine = {},
                               .jobs = 1 + random.below(3),
                               .keep_going = random.one_in(2),
                               .limits = [](const Limits&) { return Limits{Seconds(0.05)}; }};
    rlimit room{};
    getrlimit(RLIMIT_FSIZE, &room);
    const rlimit little{fills_disk ? 500 + random.below(400) : room.rlim_cur, room.rlim_max};
    setrlimit(RLIMIT_FSIZE, &little);
    bool broke_down = false;
    try {
        run_campaign({&subject}, {{&subject, {}}}, settings, store, [](const Summary&) {});
    } catch (const std::runtime_error&) {
        broke_down = true;
    }
    setrlimit(RLIMIT_FSIZE, &room);
    const Summary summary = summarise({read_folder(folder)});
    return {!broke_down && !store.disk_error() && exit_code_for(summary) == 0,
            std::ranges::any_of(summary.findings, [](const FiledFinding& it) {
                return it.finding.status == Status::fixed && it.finding.cause != "signal 9";
            })};
}

class Misbehaviour : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Misbehaviour, never_makes_a_pass_or_a_fix_of_a_failure) {
    const Path folder = testing::TempDir() + "lockstep-misbehaving-" + std::to_string(getpid());
    std::signal(SIGXFSZ, SIG_IGN);
    Random random(GetParam());
    const Misbehaving subject(GetParam());
    bool was_lost_to_the_disk = false;
    for (int run = 0; run < 3; ++run) {
        const bool fills_disk = run == 0 && random.one_in(3);
        const Ended ended = campaign(subject, folder, random, fills_disk);
        EXPECT_FALSE(ended.says_fixed);
        // That run was not green, and printed what it had. One that is rare need not come again.
        EXPECT_FALSE(ended.is_green && subject.has_failed() && !was_lost_to_the_disk);
        was_lost_to_the_disk |= fills_disk && !subject.always_fails();
        EXPECT_TRUE(subject.has_failed() || !subject.always_fails() || !ended.is_green);
    }
    std::filesystem::remove_all(folder);

    const Misbehaving again(GetParam());
    TestRun test(again, 0, cases_in_a_run, Seconds(0.05));
    test.cases = cases_in_a_run;
    const TestReport report = test.check_generated({});
    EXPECT_FALSE(report.verdict.is<Passed>() && (again.has_failed() || again.always_fails()));
}

INSTANTIATE_TEST_SUITE_P(Seeded, Misbehaviour, testing::Range<std::uint64_t>(0, 28));

}  // namespace
}  // namespace lockstep::detail
