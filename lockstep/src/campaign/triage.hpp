#pragma once

#include "lockstep/src/campaign/store.hpp"
#include "lockstep/src/campaign/variants.hpp"

#include <functional>
#include <map>
#include <string>

namespace lockstep::detail {

// Keeps one finding for each bug of a campaign.
class Triage {
public:
    Triage(const Subjects& subjects, Store& store) : subjects_(subjects), store_(store) {}

    // Says which of the earlier runs' findings are fixed. Each runs under the limits that `adjust`
    // makes of its own.
    void replay_earlier(const std::function<Limits(const Limits&)>& adjust);

    // From now on, the subject may have several findings with one identity. Its workers can count
    // their repeats with what this returns, which settle() keeps up to date.
    const KnownFailures& tell_apart(const std::string& subject, const Guide* guide);

    // If the bug is new, it is on disk and announced when this returns. Returns its folder's name.
    std::string record(FiledFinding fresh);

    // Confirms and shrinks what has been recorded since the last call.
    void settle();

private:
    Executor executor_for(const Finding& finding) const;
    FiledFinding* find(const Finding& finding);
    bool has_variants(const Finding& finding) const;
    void file(FiledFinding& filed);

    const Subjects& subjects_;
    Store& store_;
    std::map<std::string, Variants> variants_;  // by subject
};

}  // namespace lockstep::detail
