#pragma once

#include "lockstep/src/execute/batch.hpp"

namespace lockstep::detail {

// A batch's report, with what only its supervisor can know.
struct Outcome : BatchReport {
    std::size_t lane = 0;  // of a Search
    bool died = false;
    bool killed_from_outside = false;
    bool is_recorded = false;      // the input is as it was drawn while it ran
    std::vector<Range> history{};  // all that the worker had run

    // After a guided case has failed: the task's source no longer gives that case, but this does.
    std::function<Case(std::uint64_t)> case_at{};
    Lineage lineage{};
};

// Runs one batch of a task at a time, in a worker or in this process. After a failure it is of no
// more use.
class Slot {
public:
    // Both arguments must outlive it.
    Slot(const Executor& executor, const Task& task);

    void start(const Batch& batch);
    // Never blocks.
    std::optional<Outcome> finished();

private:
    using Request = std::pair<Batch, CorpusUpdate>;

    std::string serve(Request request);
    void start_carefully(const Death& death);
    Outcome outcome_of(Death death) const;
    void recover_cases(Outcome& outcome) const;
    void take_recording(Outcome& outcome) const;
    void remember(Range range);

    const Executor& executor_;
    const Task& task_;
    Job job_ = [this](std::string_view request) { return serve(unpack<Request>(request)); };
    std::optional<Tape> own_tape_;
    Tape* tape_ = tape;
    std::uint64_t serial_ = 0;  // of the latest corpus entry that the worker has
    std::optional<Worker> worker_;
    Batch batch_;
    std::string request_;
    std::vector<Range> history_;
};

}  // namespace lockstep::detail
