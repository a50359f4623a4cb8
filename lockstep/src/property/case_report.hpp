#pragma once

#include <lockstep/detail/verdict.hpp>

#include <map>

namespace lockstep::detail {

// Ends a case that has already failed.
struct Abandoned {};

class Repeats;
class Handles;

// The call that run_operations has in hand. Before the first, its name is 0.
struct CallInHand {
    std::uint64_t name = 0;
    std::uint64_t handles_made = 0;
    bool is_drawing = false;  // its arguments
    bool is_void = false;     // one of which is a handle that does not exist
    std::vector<Handles*> taking_from{};
};

// The calls of fault() with one name.
struct FaultCalls {
    std::vector<bool> failed;
    std::size_t count = 0;  // by this side of an agreement
};

// All that a property's body says during one case, other than its failures.
struct CaseReport {
    // For an agreement, `sides` has the names of its two functions.
    CaseReport(const std::string& name, const std::vector<std::string>& sides);
    CaseReport(const CaseReport&) = delete;
    CaseReport& operator=(const CaseReport&) = delete;
    ~CaseReport();

    // Null outside a case, and on any thread but the body's.
    static thread_local CaseReport* current;

    const std::string& subject;
    const std::vector<std::string>& side_names;
    std::string skipped;  // where and why, if the body asked to be
    std::vector<std::string> labels;
    Counts needs;
    std::uint64_t calls = 0;  // of operations
    bool has_pool = false;
    CallInHand call;
    std::uint64_t last_call_name = 0;
    std::map<std::string, FaultCalls, std::less<>> faults;
    bool has_started_thread = false;  // that is not under control
    bool starts_again = false;
    void (*at_end)() = nullptr;
    bool both_threw = false;
    double error = -1;                   // under a tolerance
    std::uint64_t argument_choices = 0;  // how many its arguments made
    Repeats* repeats = nullptr;          // if they are to be skipped
    bool is_repeat = false;
    std::optional<std::size_t> sample_size;  // that a benchmark wants
};

// Any thread may fail at any time, so failures wait here until they are taken. The first says which
// bug it is. The next few only add their text.
void report_failure(const char* check, std::string cause, const std::string& message);
// Of the one that is being handled, unless the case has failed or been rejected.
void report_exception();
bool has_failure();
std::optional<Failure> take_failure();

// For a case that cannot be unwound. No destructor runs, so its worker is then replaced.
[[noreturn]] void leave_case();
// It unwinds the case, which then runs once more.
[[noreturn]] void start_case_again();

}  // namespace lockstep::detail
