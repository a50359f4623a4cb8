#include "lockstep/src/execute/supervisor.hpp"

#include "lockstep/src/support/interrupt.hpp"

#include <poll.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr int wait_milliseconds = 20;

bool is_busy(const std::unique_ptr<Worker>& worker) { return worker && worker->busy(); }

}  // namespace

Supervisor::Supervisor(std::size_t slots, Limits limits, Job job)
    : limits_(limits), job_(std::move(job)), workers_(slots) {}

std::optional<std::size_t> Supervisor::free_slot() const {
    const auto found = std::ranges::find_if_not(workers_, is_busy);
    if (found == workers_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - workers_.begin());
}

bool Supervisor::any_busy() const { return std::ranges::any_of(workers_, is_busy); }

void Supervisor::submit(std::size_t slot, std::string_view request) {
    if (!workers_[slot]) workers_[slot] = std::make_unique<Worker>(job_, limits_);
    workers_[slot]->send(request);
}

std::optional<Supervisor::Finished> Supervisor::wait() {
    std::vector<pollfd> watched;
    for (const auto& worker : workers_) {
        if (!is_busy(worker)) continue;
        watched.push_back({worker->channel(), POLLIN, 0});
        watched.push_back({worker->output(), POLLIN, 0});
    }
    poll(watched.data(), watched.size(), wait_milliseconds);
    throw_if_interrupted();
    // In turn, so that a quick worker cannot keep the others from being watched.
    for (std::size_t turn = 0; turn < workers_.size(); ++turn) {
        const std::size_t slot = next_served_++ % workers_.size();
        if (!is_busy(workers_[slot])) continue;
        auto outcome = workers_[slot]->collect();
        if (!outcome) continue;
        if (outcome->death) workers_[slot].reset();
        return Finished{slot, std::move(*outcome)};
    }
    return std::nullopt;
}

Outcome contain(const Limits& limits, const std::function<std::string(Beacon&)>& work) {
    Supervisor supervisor(1, limits,
                          [&](std::string_view, Beacon& beacon) { return work(beacon); });
    supervisor.submit(0, {});
    for (;;) {  // bounded by the limits
        if (auto finished = supervisor.wait()) return std::move(finished->outcome);
    }
}

}  // namespace lockstep::detail
