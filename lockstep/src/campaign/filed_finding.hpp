#pragma once

#include "lockstep/src/subject/finding.hpp"
#include "lockstep/src/support/files.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace lockstep::detail {

// The kinds of case that a run tries, in order.
enum class Stage : std::uint8_t { regressions, starts, corpus, generated };

// A finding as a campaign keeps it: in a folder of its own, whole even if the state file is lost.
struct FiledFinding {
    Finding finding;
    std::uint64_t case_number = 0;   // of the original
    Stage stage = Stage::generated;  // among whose cases that is
    std::string given_as{};          // "example 2" or "the seed a.json", if it was
    Path folder{};
    bool on_disk = false;  // false if writing it failed
    std::uint64_t occurrences = 1;

    std::string origin() const {
        constexpr std::array nouns = {"regression ", "", "corpus entry ", "case "};
        if (!given_as.empty()) return given_as;
        return nouns.at(static_cast<std::size_t>(stage)) + std::to_string(case_number);
    }
    static Path input_in(const Path& folder) { return folder / "input.txt"; }
    Path input_path() const { return input_in(folder); }
};

// The parts of an identity, as the name of a file.
std::string name_for(const std::vector<std::string>& parts, const std::string& unshown = "");

bool holds_finding(const Path& folder);
void write_finding(FiledFinding filed);
FiledFinding read_finding(const Path& folder);

}  // namespace lockstep::detail
