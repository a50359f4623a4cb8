#include "lockstep/src/adapters/options/command.hpp"

#include "lockstep/src/search/sources.hpp"
#include "lockstep/src/support/files.hpp"

namespace lockstep::detail {

std::string Arguments::program_name() const { return path_text(Path(program).filename()); }

std::optional<std::string> Arguments::text(const std::string& option) const {
    if (!has(option)) return std::nullopt;
    return options.at(option).back();
}

std::optional<std::uint64_t> Arguments::count(const std::string& option, std::uint64_t low,
                                              std::uint64_t high) const {
    if (!has(option)) return std::nullopt;
    return parse_count(option, *text(option), low, high);
}

std::optional<Seconds> Arguments::duration(const std::string& option) const {
    if (!has(option)) return std::nullopt;
    return parse_duration(option, *text(option));
}

std::uint64_t Arguments::seed() const { return has("--seed") ? *count("--seed") : fresh_seed(); }

std::optional<Shard> Arguments::shard() const {
    if (!has("--shard")) return std::nullopt;
    return parse_shard("--shard", *text("--shard"));
}

std::size_t Arguments::jobs() const { return count("--jobs", 1, 1024).value_or(available_cores()); }

Limits Arguments::limits(Limits defaults) const {
    return {duration("--timeout").value_or(defaults.timeout),
            has("--memory") ? parse_bytes("--memory", *text("--memory")) : defaults.memory};
}

}  // namespace lockstep::detail
