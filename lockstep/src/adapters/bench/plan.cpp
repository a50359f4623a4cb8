#include "lockstep/src/adapters/bench/timing.hpp"

#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace lockstep::detail::bench {
namespace {

class Filter {
public:
    explicit Filter(const std::string& text) : negated_(text.starts_with('-')) {
        try {
            pattern_.assign(text.empty() || text == "all" ? "." : text.substr(negated_ ? 1 : 0),
                            std::regex::extended);
        } catch (const std::regex_error&) {
            throw InputError(fmt::format(
                "--benchmark_filter: found {}, expected a regular expression", excerpt(text)));
        }
    }

    bool matches(const std::string& name) const {
        return std::regex_search(name, pattern_) != negated_;
    }

private:
    bool negated_;
    std::regex pattern_;
};

}  // namespace

std::vector<Group> matching_groups(const Subjects& subjects, const std::string& filter) {
    const Filter wanted(filter);
    std::vector<Group> groups;
    for (const Subject* const any : subjects) {
        const SubjectInfo& info = any->info();
        for (std::size_t workload = 0; workload < info.workloads.size(); ++workload) {
            Group group{any, workload, {}};
            for (const std::string& name : engine_names(info)) {
                const TimedEngine engine{*engine_named(info, name), name};
                if (wanted.matches(group.benchmark_name(engine))) group.engines.push_back(engine);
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
