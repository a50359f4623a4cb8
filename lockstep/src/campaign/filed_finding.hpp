#pragma once

#include "lockstep/src/finding/finding.hpp"
#include "lockstep/src/support/files.hpp"

#include <cstdint>
#include <string>

namespace lockstep::detail {

// A finding as a campaign keeps it: in a folder of its own, whole even if the state file is lost.
struct FiledFinding {
    Finding finding;
    std::uint64_t case_number = 0;  // of the original
    bool is_regression = false;     // and then the number is among the regressions
    Path folder{};
    bool on_disk = false;  // false if writing it failed
    std::uint64_t occurrences = 1;

    std::string origin() const {
        return (is_regression ? "regression " : "case ") + std::to_string(case_number);
    }
    static Path input_in(const Path& folder) { return folder / "input.txt"; }
    Path input_path() const { return input_in(folder); }
};

// Its identity, as the name of a folder.
std::string finding_name(const Finding& finding);

bool holds_finding(const Path& folder);
void write_finding(const FiledFinding& filed);
FiledFinding read_finding(const Path& folder);

}  // namespace lockstep::detail
