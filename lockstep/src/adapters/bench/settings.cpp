#include "lockstep/src/adapters/bench/timing.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail::bench {
namespace {

bool asks_for_native_report(const std::string& word) {
    const std::string name = word.substr(0, word.find('='));
    return name == "--benchmark_format" || name == "--benchmark_out" ||
           name == "--benchmark_list_tests";
}

// So that a slip of the keyboard shows at once, and not after the whole run.
void require_place_for(const Path& file) {
    try {
        require_writable(file);
    } catch (const std::system_error& error) {
        throw InputError(error.what());
    }
}

// Later versions of Google Benchmark take any text here, and ignore what they cannot read.
void require_readable_time(const std::string& flag) {
    const std::string_view prefix = "--benchmark_min_time=";
    if (!flag.starts_with(prefix) || flag.find_first_of("0123456789.") == prefix.size()) return;
    throw InputError(fmt::format("found {}, expected a number of seconds", excerpt(flag)));
}

}  // namespace

Settings settings_from(const Arguments& arguments) {
    Settings settings{
        .native_report = std::ranges::any_of(arguments.other_options, asks_for_native_report),
        .json = arguments.text("--json"),
        .svg = arguments.text("--svg"),
        .compare = arguments.text("--compare"),
        .library_flags = arguments.other_options};
    const std::string repetitions = "--benchmark_repetitions";
    if (!settings.native_report) {
        settings.repetitions = arguments.count(repetitions, 1, 1000).value_or(settings.repetitions);
    } else if (const auto value = arguments.text(repetitions)) {
        settings.library_flags.push_back(repetitions + '=' + *value);
    }
    std::ranges::for_each(settings.library_flags, require_readable_time);
    if (settings.native_report && (settings.json || settings.svg || settings.compare)) {
        throw InputError(
            "--json, --svg and --compare need the table, which --benchmark_format, "
            "--benchmark_out and --benchmark_list_tests replace");
    }
    for (const std::string& flag : settings.library_flags) {
        constexpr std::string_view out = "--benchmark_out=";
        if (flag.starts_with(out) && flag != out) settings.native_file = flag.substr(out.size());
    }
    if (settings.json) require_place_for(*settings.json);
    if (settings.svg) require_place_for(*settings.svg);
    return settings;
}

}  // namespace lockstep::detail::bench
