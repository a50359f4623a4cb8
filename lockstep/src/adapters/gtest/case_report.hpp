#pragma once

#include <lockstep/detail/checking.hpp>

#include <gtest/gtest-spi.h>

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// Ends a case that has already failed.
struct Abandoned {};

// All that a property's body says during one case. While it exists, GoogleTest's assertions come
// here and not to the running test.
class CaseReport : testing::ScopedFakeTestPartResultReporter {
public:
    // For an agreement, `sides` has the names of its two functions.
    explicit CaseReport(const std::vector<std::string>& sides);
    ~CaseReport() override;

    // Null outside a case.
    static CaseReport* current;

    // The first failure says which bug it is. The next few only add their text.
    void fail(const char* property, std::string cause, const std::string& message);

    const std::vector<std::string>& side_names;
    std::optional<Failure> failure;
    std::string skipped;  // where and why, if the body said GTEST_SKIP()
    std::vector<std::string> labels;
    std::uint64_t calls = 0;  // of operations

private:
    void ReportTestPartResult(const testing::TestPartResult& result) override;

    int failures_ = 0;
};

}  // namespace lockstep::detail
