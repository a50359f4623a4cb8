#include "lockstep/src/guide/feedback.hpp"

#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/hash.hpp>

#include "lockstep/src/support/bytes.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/traps.hpp"

#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

namespace lockstep::detail {
namespace {

Probes* probes = nullptr;

// A library may keep its copy of the callbacks to itself, so each copy says in a note where it is.
int share_probes(dl_phdr_info* info, std::size_t /*size*/, void* /*data*/) {
    for (const auto& part : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
        if (part.p_type != PT_NOTE) continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        auto* const start = reinterpret_cast<char*>(info->dlpi_addr + part.p_vaddr);
        const std::size_t at = std::string_view(start, part.p_memsz).find(LOCKSTEP_NOTE_NAME);
        if (at == std::string_view::npos) continue;
        char* const place = start + at + sizeof LOCKSTEP_NOTE_NAME;
        std::int32_t offset = 0;
        std::memcpy(&offset, place, sizeof offset);
        auto*& own = *reinterpret_cast<Probes**>(place + offset);
        if (probes == nullptr) probes = own;
        own = probes;
    }
    return 0;
}

bool has_target_call = false;
bool has_begun = false;
bool skips_comparisons = false;
std::optional<feedback::Report> taken;

struct TargetSite {
    const char* name;
    unsigned line;
    std::string title;
    std::uint32_t site;
    double score;  // NaN if the case has given none
};
std::vector<TargetSite> target_sites;

int add_module(dl_phdr_info* info, std::size_t /*size*/, void* data) {
    std::uintptr_t begin = UINTPTR_MAX;
    std::uintptr_t end = 0;
    for (const auto& part : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
        if (part.p_type != PT_LOAD || (part.p_flags & PF_W) != 0) continue;
        begin = std::min<std::uintptr_t>(begin, info->dlpi_addr + part.p_vaddr);
        end = std::max<std::uintptr_t>(end, info->dlpi_addr + part.p_vaddr + part.p_memsz);
    }
    auto& all = *static_cast<std::vector<Module>*>(data);
    const std::string path =
        *info->dlpi_name != '\0' ? info->dlpi_name : "/proc/" + std::to_string(getpid()) + "/exe";
    if (begin < end) all.push_back({path, begin - info->dlpi_addr, begin, end - begin});
    return all.size() == std::extent_v<decltype(Probes::modules)> ? 1 : 0;
}

// The threads of the code under test may have raced over the counts.
std::span<const std::uint16_t> comparison_slots_used() {
    if (probes == nullptr) return {};
    return {probes->comparison_list,
            std::min<std::size_t>(probes->comparison_count, comparison_slots)};
}

// Each count up to 7, and then wider and wider ranges.
std::uint8_t bucket_of(std::uint8_t hits) {
    static constexpr auto buckets = [] {
        constexpr std::array starts = {2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 128};
        std::array<std::uint8_t, 256> all{};
        for (int count = 0; auto& bucket : all) {
            bucket = static_cast<std::uint8_t>(std::ranges::upper_bound(starts, count++) -
                                               starts.begin());
        }
        return all;
    }();
    return buckets[hits];
}

// Exact below 32, and then in steps of a sixteenth, so that a long way takes few entries.
std::int64_t coarse(std::uint64_t distance) {
    const auto shift = static_cast<std::uint64_t>(std::bit_width(distance / 32));
    return static_cast<std::int64_t>(16 * shift + (distance >> shift));
}

// Keeps the order of the numbers.
std::int64_t as_integer(double score) {
    const auto magnitude = std::bit_cast<std::int64_t>(std::fabs(score));
    return score < 0 ? -magnitude : magnitude;
}

}  // namespace

bool is_instrumented() {
    if (probes == nullptr) dl_iterate_phdr(share_probes, nullptr);
    return probes != nullptr;
}

std::vector<Module> loaded_modules() {
    std::vector<Module> all;
    dl_iterate_phdr(add_module, &all);
    return all;
}

bool note_target_call() { return has_target_call = true; }
bool may_call_target() { return has_target_call; }

void report_score(const char* name, unsigned line, double score) {
    const NoTraps ours;
    auto found = std::ranges::find_if(
        target_sites, [&](const TargetSite& it) { return it.name == name && it.line == line; });
    if (found == target_sites.end()) {
        std::string title = line == 0 ? name : source_place(name, line);
        const auto site = first_target + hash_text(0, title) % (site_count - first_target);
        found = target_sites.insert(
            found, {name, line, std::move(title), static_cast<std::uint32_t>(site), NAN});
    }
    found->score = std::fmax(found->score, score);
}

bool feedback::is_wanted() { return has_begun; }

feedback::Report feedback::report() {
    Report all{{edges().begin(), edges().end()}, {}, comparisons(), scores()};
    list_site_scores(all.site_scores);
    return all;
}

void feedback::take(Report report) { taken = std::move(report); }

void feedback::skip_comparisons() { skips_comparisons = true; }

void feedback::begin_case(std::uint64_t* blocks) {
    has_begun = true;
    if (taken) taken.reset();
    for (TargetSite& it : target_sites) it.score = NAN;
    if (static const bool has_probes = is_instrumented(); !has_probes) return;
    if (probes->open == nullptr) {
        for (const Module& it : loaded_modules())
            probes->modules[probes->module_count++] = {it.address, it.size};
        probes->last_block = &gate.last_block;
        probes->open = &gate.open;
    }
    for (const std::uint16_t edge : edges()) probes->hits[edge] = 0;
    for (const std::uint16_t slot : comparison_slots_used()) probes->comparisons[slot].kind = {};
    probes->edge_count = probes->comparison_count = 0;
    probes->records_comparisons = !std::exchange(skips_comparisons, false);
    probes->blocks = blocks;
    if (blocks != nullptr) *blocks = 0;
}

std::span<const std::uint16_t> feedback::edges() {
    if (taken) return taken->edges;
    if (probes == nullptr) return {};
    return {probes->edge_list, std::min<std::size_t>(probes->edge_count, edge_slots)};
}

void feedback::list_site_scores(std::vector<SiteScore>& site_scores) {
    if (taken) return void(site_scores = taken->site_scores);
    site_scores.clear();
    for (const std::uint16_t edge : edges())
        site_scores.push_back({edge, bucket_of(probes->hits[edge]), 0});
    for (const std::uint16_t slot : comparison_slots_used()) {
        const ComparisonProbe& it = probes->comparisons[slot];
        const std::uint32_t site = first_comparison + slot;
        if (it.equal > 0)
            site_scores.push_back({site, SiteScore::times_equal, std::min<int>(it.equal, 64)});
        if (!it.has_unequal) continue;
        site_scores.push_back({site, SiteScore::closeness, -coarse(it.distance)});
        if (it.kind == Operands::reals) continue;
        site_scores.push_back({site, SiteScore::bits_alike, -it.differing_bits});
        if (it.width > 1)
            site_scores.push_back({site, SiteScore::low_bits_alike, it.low_bits_alike});
    }
    for (const TargetSite& it : target_sites) {
        if (!std::isnan(it.score)) site_scores.push_back({it.site, 0, as_integer(it.score)});
    }
}

std::vector<Comparison> feedback::comparisons() {
    if (taken) return taken->comparisons;
    constexpr std::uint64_t most_cases = 32;
    std::vector<Comparison> all;
    for (const std::uint16_t slot : comparison_slots_used()) {
        const ComparisonProbe& it = probes->comparisons[slot];
        const auto add = [&](std::string one, std::string other) {
            all.push_back({first_comparison + slot, it.kind, it.has_constant, std::move(one),
                           std::move(other)});
        };
        const auto add_numbers = [&](std::uint64_t one, std::uint64_t other) {
            const std::size_t width = std::clamp<std::size_t>(it.width, 1, 8);
            add(bytes_of_number(one, width), bytes_of_number(other, width));
        };
        if (it.kind == Operands::cases && it.cases != nullptr) {
            // Of a long switch, each value starts with other cases.
            for (std::uint64_t i = 0; i < std::min(it.cases[0], most_cases); ++i) {
                add_numbers(it.latest[0], it.cases[2 + (mix(it.latest[0]) / 2 + i) % it.cases[0]]);
            }
        } else if (it.has_unequal && it.kind == Operands::bytes) {
            const auto& [one, other] = probes->bytes[slot];
            add({one, std::min(it.latest[0], sizeof one)},
                {other, std::min(it.latest[1], sizeof other)});
        } else if (it.has_unequal) {
            if (!std::ranges::equal(it.closest, it.latest))
                add_numbers(it.closest[0], it.closest[1]);
            add_numbers(it.latest[0], it.latest[1]);
        }
    }
    return all;
}

Scores feedback::scores() {
    if (taken) return taken->scores;
    Scores all;
    for (const TargetSite& it : target_sites) {
        if (!std::isnan(it.score)) all.emplace(it.title, it.score);
    }
    return all;
}

}  // namespace lockstep::detail
