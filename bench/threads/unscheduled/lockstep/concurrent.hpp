#pragma once

// In place of the real header, for scoreboard.py: a plain stress loop, whose threads start
// together.

#include <lockstep/body.hpp>

#include <atomic>
#include <thread>

inline void run_threads(const std::vector<std::function<void()>>& functions) {
    lockstep::draw(lockstep::gen::any<std::uint64_t>());  // so that there is more than one case
    std::atomic<std::size_t> started = 0;
    std::vector<std::jthread> threads;
    threads.reserve(functions.size());
    for (const auto& function : functions) {
        threads.emplace_back([&] {
            for (++started; started < functions.size();) std::this_thread::yield();
            function();
        });
    }
}
