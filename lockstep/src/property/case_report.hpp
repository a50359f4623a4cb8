#pragma once

#include <lockstep/detail/verdict.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// Ends a case that has already failed.
struct Abandoned {};

// All that a property's body says during one case. A test framework's adapter sends its
// assertions here.
class CaseReport {
public:
    // For an agreement, `sides` has the names of its two functions.
    explicit CaseReport(const std::vector<std::string>& sides);
    CaseReport(const CaseReport&) = delete;
    CaseReport& operator=(const CaseReport&) = delete;
    ~CaseReport();

    // Null outside a case.
    static CaseReport* current;

    // The first failure says which bug it is. The next few only add their text.
    void fail(const char* check, std::string cause, const std::string& message);
    // `place` is "codec_test.cpp:12".
    void fail_assertion(const std::string& place, std::string_view message);
    void skip(const std::string& place, std::string_view why);

    const std::vector<std::string>& side_names;
    std::optional<Failure> failure;
    std::string skipped;  // where and why, if the body asked to be
    std::vector<std::string> labels;
    std::uint64_t calls = 0;  // of operations

private:
    int failures_ = 0;
};

}  // namespace lockstep::detail
