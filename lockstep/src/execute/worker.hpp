#pragma once

#include <lockstep/detail/subject.hpp>

#include "lockstep/src/execute/child.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::detail {

struct Executor;

// How a job was cut short: it threw, or its worker died.
struct Death {
    Failure failure;
    std::uint64_t item = 0;  // the numbers are from the beacon
    std::uint64_t runs = 0;
    bool killed_from_outside = false;
    std::uint64_t item_end = beacon->item_end;
    std::uint64_t box_end = beacon->box_end;
};

struct Reply {
    std::string bytes;
    std::optional<Death> death;
    std::string printed;
};

// Runs in a worker, which is a fork: it sees whatever existed when the worker started.
using Job = std::function<std::string(std::string_view request)>;

// Adds the lines that best explain a failure: a sanitizer's report, or else the last ones printed.
void add_last_words(Failure& failure, std::string_view printed);

// Runs a job in this process, where only an exception can be survived.
Reply run_here(const Job& job, std::string_view request);

// A fork has only the thread that made it. This first ends OpenMP's, which start again on demand.
bool has_other_threads();

// The supervisor's side of a worker. The worker dies with this object, or with its parent.
class Worker : public Child {
public:
    Worker(const Job& job, const Executor& executor);
    ~Worker() override;

    // `item` is blamed if the worker dies before it has begun one.
    void send(std::string_view request, std::uint64_t item = 0);

    // Never blocks. After a death the worker is of no more use.
    std::optional<Reply> take_reply();
    Reply wait_for_reply();

private:
    void attend() override;
    Death death() const;
    Seconds timeout() const;

    Limits limits_;
    std::shared_ptr<void> memory_ = shared_memory(sizeof(Beacon));
    Beacon* beacon_ = new (memory_.get()) Beacon;
    bool lacks_threads_ = has_other_threads();
    bool busy_ = false;
    std::string received_;
    std::uint64_t ticks_seen_ = 0;
    Clock::time_point sampled_;
};

// The child's side of a Worker.

// Its length, then its bytes. Nothing happens if the other side has gone.
void send_message(int channel, std::string_view bytes);

// Nothing if the other side has gone.
std::optional<std::string> receive_message(int channel);

// Whether the program was built for gcov or llvm-cov.
bool counts_line_coverage();

// Answers requests until the channel closes.
[[noreturn]] void worker_main(const Job& job, const Executor& executor, const ProcessFacts& parent,
                              int channel, int output);

extern bool is_serving;

// Its loop, which a fresh process has too. It ends the process.
[[noreturn]] void serve(const Job& job, const Subject& subject, int channel);

}  // namespace lockstep::detail
