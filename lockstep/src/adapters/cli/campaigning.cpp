#include "lockstep/src/adapters/cli/campaigning.hpp"

#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

namespace lockstep::detail {

std::optional<Shard> parse_shard(const std::optional<std::string>& text) {
    constexpr std::uint64_t most_shards = 1'000'000;
    if (!text) return std::nullopt;
    const std::size_t slash = text->find('/');
    if (slash == std::string::npos) {
        throw InputError(
            fmt::format("--shard: found {}, expected I/N, such as 0/8", excerpt(*text)));
    }
    const std::uint64_t count = parse_count("--shard's N", text->substr(slash + 1), 1, most_shards);
    return Shard{parse_count("--shard's I", text->substr(0, slash), 0, count - 1), count};
}

int run_and_show(const Catalogue& catalogue, const std::vector<Selected>& selected,
                 const RunSettings& settings, Store& store,
                 const std::function<void(const Summary&)>& show) {
    store.state().warnings.clear();
    auto& breakdown = store.state().breakdown = std::nullopt;
    std::exception_ptr cut_short;
    try {
        run_campaign(catalogue.subjects, selected, settings, store);
    } catch (const std::exception& error) {
        cut_short = std::current_exception();
        if (dynamic_cast<const Interrupted*>(&error) == nullptr) breakdown = error.what();
    }
    store.save_state();
    if (store.disk_error()) breakdown = store.disk_error();
    const Summary summary = summarise({store.contents()});
    for (const std::string& warning : summary.warnings) {
        const bool said = breakdown || settings.proves() ||
                          std::ranges::count(store.state().warnings, warning) != 0;
        if (!said) print_note("warning: " + warning);
    }
    show(summary);
    if (store.disk_error()) throw std::runtime_error(*store.disk_error());
    if (cut_short) std::rethrow_exception(cut_short);
    return exit_code_for(summary);
}

}  // namespace lockstep::detail
