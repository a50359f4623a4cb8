// Each way of comparing an engine with its oracle, against an engine that is wrong in that way.

#include <lockstep/game.hpp>

#include <gtest/gtest.h>

namespace lockstep {
namespace {

using Names = std::vector<std::string>;

// The Frames are the running sums.
struct Sums {
    using Case = std::vector<int>;
    using Answer = int;
    static Case parse(Reader& /*reader*/) { return {}; }
    static std::string print(const Case& /*input*/) { return ""; }
};

// Reports `frames` and gives `answer`, or `unobserved` when nobody watches, whatever the input.
auto scripted(const std::vector<int>& frames, int answer, int unobserved) {
    return [=](const Sums::Case& /*input*/, auto& observe) {
        for (const int frame : frames) observe([&] { return frame; });
        return std::same_as<decltype(observe), Unobserved&> ? unobserved : answer;
    };
}

Game<Sums> sums() {
    Game<Sums> game("sums", [](const Sums::Case& input, auto& observe) {
        int sum = 0;
        for (const int term : input) observe([sum = sum += term] { return sum; });
        return sum;
    });
    game.generator("none", [](Random&) { return Sums::Case{}; })
        .invariant("never-falls", [](const Step<Sums>& step) -> Reason {
            if (step.after >= step.before) return {};
            return "it fell";
        });
    return game;
}

Names failures(Game<Sums> game, const auto& engine, const Sums::Case& input = {1, 2, 3}) {
    const AnyGame any = game.engine("tested", engine);
    detail::Beacon beacon;
    Names names;
    for (const auto& it : any.erased().check(input, {.engines = {1}}, beacon, nullptr).failures) {
        names.push_back(any.erased().info().engines[it.engine].name + " " + it.property);
    }
    return names;
}

TEST(checker, passes_a_right_engine) {
    EXPECT_EQ(failures(sums(), scripted({1, 3, 6}, 6, 6)), Names{});
}

TEST(checker, sees_a_wrong_step_that_the_answer_hides) {
    for (const auto& frames : {std::vector{1, 4, 6}, {1, 3}, {1, 3, 6, 6}, {}}) {
        EXPECT_EQ(failures(sums(), scripted(frames, 6, 6)), Names{"tested agreement"});
    }
}

TEST(checker, sees_a_wrong_answer_on_either_path) {
    EXPECT_EQ(failures(sums(), scripted({1, 3, 6}, 7, 6)), Names{"tested answer"});
    EXPECT_EQ(failures(sums(), scripted({1, 3, 6}, 6, 7)), Names{"tested answer"});
    EXPECT_EQ(failures(sums(), [](const Sums::Case&) { return 7; }), Names{"tested answer"});
}

TEST(checker, runs_invariants_once_on_equal_frames_and_on_each_side_otherwise) {
    EXPECT_EQ(failures(sums(), scripted({2, 1}, 1, 1), {2, -1}), Names{"oracle never-falls"});
    EXPECT_EQ(failures(sums(), scripted({1, 0, 6}, 6, 6)),
              (Names{"tested agreement", "tested never-falls"}));
}

TEST(checker, sees_a_broken_relation_on_a_case_that_agrees) {
    auto game = sums();
    game.relation(
        "order-is-free",
        [](const Sums::Case& input) { return Sums::Case(input.rbegin(), input.rend()); },
        [](const lockstep::Run<Sums>& one, const lockstep::Run<Sums>& other) -> Reason {
            if (one.answer == other.answer) return {};
            return "the sum changed";
        });
    EXPECT_EQ(failures(game, [](const Sums::Case& input) { return 2 * input.back(); }),
              Names{"tested order-is-free"});
}

TEST(game, refuses_what_could_not_be_checked) {
    const auto finish = [](const Game<Sums>& game) { return AnyGame(game); };
    const auto engine = scripted({}, 0, 0);
    EXPECT_THROW(finish(sums()), std::invalid_argument);
    EXPECT_THROW(finish(sums().engine("twin", engine).engine("twin", engine)),
                 std::invalid_argument);
    EXPECT_THROW(finish(Game<Sums>("no-generator", engine).engine("one", engine)),
                 std::invalid_argument);
}

}  // namespace
}  // namespace lockstep
