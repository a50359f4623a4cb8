// Each way of comparing an engine with its oracle, against an engine that is wrong in that way.

#include <lockstep/game.hpp>

#include <gtest/gtest.h>

#include <cmath>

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
    Names names;
    const auto result = any.simulation().run(detail::Built{input}, {.engines = {1}}, nullptr);
    EXPECT_TRUE(result.is_checked());
    for (const auto& it : result.failures()) {
        names.push_back(any.simulation().info().engines[it.actor.engine].name + " " + it.check);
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

struct Reading {
    double value;
    char unit;
    bool operator==(const Reading&) const = default;
};

struct Point {
    double x;
    double y;
    bool operator==(const Point&) const = default;
};

struct Log {
    std::vector<double> values;
    int count;
    bool operator==(const Log&) const = default;
};

struct Logs : Sums {
    using Answer = Log;
    static std::string print_answer(const Log& log) {
        return std::to_string(log.values.at(0)) + ' ' + std::to_string(log.count);
    }
};

TEST(comparison, takes_a_nan_for_a_nan_and_still_sees_what_is_beside_it) {
    using detail::same_answer;
    const auto same_value = [](const auto& one, const auto& other) {
        return detail::same_by_rules(one, other);
    };
    const double nan = std::nan("");
    EXPECT_TRUE(same_value(nan, -nan));
    EXPECT_FALSE(same_value(nan, 0.0));
    EXPECT_TRUE(same_value(Reading{nan, 'm'}, Reading{-nan, 'm'}));
    EXPECT_FALSE(same_value(Reading{nan, 'm'}, Reading{nan, 's'}));
    EXPECT_FALSE(same_value(Point{nan, 1}, Point{1, nan}));
    EXPECT_FALSE(same_value(Point{nan, 1}, Point{nan, nan}));
    using Grid = std::vector<std::vector<double>>;
    EXPECT_TRUE(same_value(Grid{{nan, 1}}, Grid{{nan, 1}}));
    EXPECT_FALSE(same_value(Grid{{nan, 1}}, Grid{{nan, 2}}));
    EXPECT_TRUE(same_answer<Logs>({{nan}, 1}, {{-nan}, 1}));
    EXPECT_FALSE(same_answer<Logs>({{nan}, 1}, {{nan}, 2}));
}

TEST(checker, passes_an_engine_that_gives_the_oracle_s_nan) {
    const auto play = [](const Logs::Case& /*input*/, auto& observe) {
        observe([] { return Log{{std::nan("")}, 1}; });
        return Log{{std::nan("")}, 2};
    };
    Game<Logs> game("logs", play);
    const AnyGame any =
        game.engine("same", play).generator("none", [](Random&) { return Logs::Case{}; });
    EXPECT_TRUE(
        any.simulation().run(detail::Built{Logs::Case{}}, {.engines = {1}}, nullptr).passed());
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
