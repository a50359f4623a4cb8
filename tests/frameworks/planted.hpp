#pragma once

// The tests that every framework has. Its file defines TEST_NAMED, SOFT and FATAL first.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

using namespace lockstep;
using namespace std::chrono_literals;

namespace {

const auto large = gen::between(0, 1'000'000'000);
const int limit = std::getenv("MENDED") == nullptr ? 41 : 2'000'000'000;

// Then no worker can be a fork.
[[maybe_unused]] const bool has_pool =
    std::getenv("POOL") != nullptr && (std::thread([] { pause(); }).detach(), true);

}  // namespace

TEST_NAMED(Passes) {
    const int captured = 7;
    for_all(
        [&](int x) {
            label(x % 2 == 0 ? "even" : "odd");
            SOFT(x + captured > x);
        },
        large, Settings{.cases = 200});
    agree([](unsigned x) { return 2 * x; }, [](unsigned x) { return x << 1; });
}

TEST_NAMED(Fails) {
    for_all([](bool) {});
    for_all(
        [](int number) {
            std::cout << "saw " << number << '\n';
            SOFT(number < limit);
        },
        large);
}

// A fresh worker, or a replay, takes each call before its own to have passed.
TEST_NAMED(Branches) {
    Settings none_pass{.cases = 1, .name = "first"};
    bool has_passed = false;
    try {
        has_passed = for_all([] { return false; }, none_pass);
    } catch (const PropertyFailure&) {
        std::cout << "it failed\n";
    }
    for_all([](bool) {});
    if (has_passed) for_all([](int) {}, large);
    for_all([](int last) { return last < limit; }, large);
}

TEST_NAMED(StopsAtOnce) {
    for_all(
        [](int x) {
            FATAL(x < limit);
            if (x >= limit) std::abort();
        },
        large);
}

TEST_NAMED(Crashes) {
    for_all([](int x) { return x < limit || std::raise(SIGSEGV) == 0; }, large);
}

TEST_NAMED(Hangs) {
    for_all([](int x) { return x < 1 || pause() == 0; }, gen::between(0, 1),
            Settings{.timeout = 200ms});
}

TEST_NAMED(ReturnsFalse) {
    for_all([](auto x) { return x < limit; }, large);
}

TEST_NAMED(Disagrees) {
    agree([](int x) { return x; }, [](int x) { return x < limit ? x : 0; }, large);
}

TEST_NAMED(Operates) {
    for_all([] {
        int count = 0;
        run_operations({operation("add", [&] { ++count; })}, [&] { SOFT(count < 2); });
    });
}

TEST_NAMED(HasANeedle) {
    const char* const pin = std::getenv("PIN");
    Settings settings;
    if (pin != nullptr) settings.pins = {pin};
    for_all([](int x) { return x != 765'432; }, gen::between(0, 999'999), settings);
}
