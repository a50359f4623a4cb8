#include "lockstep/src/adapters/bench/settings.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail::bench {
namespace {

std::string name_of(const std::string& word) { return word.substr(0, word.find('=')); }

bool asks_for_native_report(const std::string& word) {
    const std::string name = name_of(word);
    return name == "--benchmark_format" || name == "--benchmark_out" ||
           name == "--benchmark_list_tests";
}

std::optional<std::string>* file_setting(Settings& settings, const std::string& name) {
    if (name == "--json") return &settings.json;
    if (name == "--svg") return &settings.svg;
    if (name == "--compare") return &settings.compare;
    return nullptr;
}

// So that a slip of the keyboard shows at once, and not after the whole run.
void require_place_for(const Path& file) {
    std::error_code ignored;
    const Path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (!is_directory(folder, ignored)) {
        throw InputError(fmt::format("cannot write {}: there is no folder {}", path_text(file),
                                     path_text(folder)));
    }
    if (is_directory(file, ignored)) {
        throw InputError(fmt::format("cannot write {}: it is a folder", path_text(file)));
    }
}

// Later versions of Google Benchmark take any text here, and ignore what they cannot read.
void require_readable_time(const std::string& flag) {
    const std::string_view prefix = "--benchmark_min_time=";
    if (!flag.starts_with(prefix) || flag.find_first_of("0123456789.") == prefix.size()) return;
    throw InputError(fmt::format("found {}, expected a number of seconds", excerpt(flag)));
}

void validate(const Settings& settings) {
    std::ranges::for_each(settings.library_flags, require_readable_time);
    if (settings.native_report && (settings.json || settings.svg || settings.compare)) {
        throw InputError(
            "--json, --svg and --compare need the table, which --benchmark_format, "
            "--benchmark_out and --benchmark_list_tests replace");
    }
    if (settings.json) require_place_for(*settings.json);
    if (settings.svg) require_place_for(*settings.svg);
}

}  // namespace

Settings parse_settings(const std::vector<std::string>& words) {
    Settings settings;
    settings.native_report = std::ranges::any_of(words, asks_for_native_report);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string name = name_of(words[i]);
        const auto take_value = [&] {
            std::string value;
            if (name != words[i]) {
                value = words[i].substr(name.size() + 1);
            } else if (i + 1 < words.size() && !words[i + 1].starts_with("--")) {
                value = words[++i];
            }
            if (value.empty()) throw InputError(name + " needs a value; see --help");
            return value;
        };
        if (name == "--help" || name == "-h") {
            settings.help = true;
        } else if (auto* const file = file_setting(settings, name)) {
            *file = take_value();
        } else if (name == "--benchmark_repetitions" && !settings.native_report) {
            settings.repetitions = parse_count(name, take_value(), 1, 1000);
        } else if (name.starts_with("--benchmark_") || name == "--v") {
            settings.library_flags.push_back(words[i]);
        } else {
            throw InputError(fmt::format("there is no option {}; see --help", excerpt(words[i])));
        }
    }
    validate(settings);
    return settings;
}

std::string help_text(const std::string& program) {
    return fmt::format(R"(Checks each engine's answers, then times it beside its oracle.

Usage: {0} [OPTIONS]

  --json FILE                 Save the results
  --svg FILE                  Draw the ratios, and time against N
  --compare FILE              Exit with 1 if a ratio is below the saved one, beyond the noise
  --benchmark_filter=REGEX    Only the benchmarks GAME/ENGINE/WORKLOAD that match
  --benchmark_repetitions=N   Interleaved repetitions (default: {1})
  --benchmark_min_time=S      Seconds for each engine in each repetition

Google Benchmark's other flags work too. With --benchmark_format, --benchmark_out or
--benchmark_list_tests, it prints its own report in place of the table.

Examples:
  {0} --json before.json
  {0} --compare before.json --benchmark_filter=/bitboard/
  {0} --benchmark_format=json
)",
                       program, Settings().repetitions);
}

}  // namespace lockstep::detail::bench
