#pragma once

#include "lockstep/src/campaign/store.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace lockstep::detail {

// Keeps what a run's guides learn in the campaign's folder.
class Learning {
public:
    explicit Learning(Store& store) : store_(store) {}

    // A stored case that fails teaches the guide nothing, but must be there when the bug is mended.
    void hold(const SubjectInfo& info, const Choices& choices);

    // Call it once the guide has been through the stored cases, as its corpus will replace them.
    void follow(std::size_t segment, const SubjectInfo& info, std::shared_ptr<const Guide> guide);

    // Updates the state. Now and then, or at the `last`, it saves the corpora that have changed.
    void keep_up(bool last = false);

    // "  412 edges  corpus 96  new 3 s ago", or nothing.
    std::string progress_text();

private:
    struct Followed {
        std::size_t segment;
        const SubjectInfo* info;
        std::shared_ptr<const Guide> guide;
        std::uint64_t discoveries;
        StoredCorpus stored;  // as the run began
        std::uint64_t saved_serial = UINT64_MAX;
    };

    Store& store_;
    std::vector<Followed> followed_;
    std::map<std::string, std::vector<StoredCorpus::Case>> held_;  // by subject
    Clock::time_point due_ = Clock::now();
};

}  // namespace lockstep::detail
