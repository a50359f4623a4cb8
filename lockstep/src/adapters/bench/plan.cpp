#include "lockstep/src/adapters/bench/timing.hpp"

#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace lockstep::detail::bench {
namespace {

std::regex pattern_in(const std::string& filter) {
    try {
        return std::regex(
            filter.empty() || filter == "all" ? "." : filter.substr(filter[0] == '-' ? 1 : 0),
            std::regex::extended);
    } catch (const std::regex_error&) {
        throw InputError(fmt::format("--benchmark_filter: found {}, expected a regular expression",
                                     excerpt(filter)));
    }
}

}  // namespace

std::vector<Group> matching_groups(const Subjects& subjects, const std::string& filter) {
    const std::regex pattern = pattern_in(filter);
    std::vector<Group> groups;
    for (const Subject* const any : subjects) {
        const SubjectInfo& info = any->info();
        for (std::size_t workload = 0; workload < info.workloads.size(); ++workload) {
            Group group{any, workload, {}};
            for (const std::string& name : engine_names(info)) {
                const TimedEngine engine{*engine_named(info, name), name};
                if (std::regex_search(group.benchmark_name(engine), pattern) !=
                    filter.starts_with('-'))
                    group.engines.push_back(engine);
            }
            if (!group.engines.empty()) groups.push_back(std::move(group));
        }
    }
    if (groups.empty()) {
        throw InputError(filter.empty() ? "there is nothing to time"
                                        : fmt::format("no benchmark matches {}; see "
                                                      "--benchmark_list_tests",
                                                      excerpt(filter)));
    }
    return groups;
}

std::vector<Group> against_oracle(std::vector<Group> groups) {
    for (Group& group : groups) {
        std::set<EngineId> ids = {oracle_id};
        for (const TimedEngine& engine : group.engines) ids.insert(engine.id);
        group.engines.clear();
        for (const EngineId id : ids) {
            group.engines.push_back({id, group.subject->info().engines[id].name});
        }
    }
    return groups;
}

}  // namespace lockstep::detail::bench
