#include "lockstep/src/property/property.hpp"

#include <fmt/format.h>

#include <array>

namespace lockstep::detail {
namespace {

// Too many for a branch predictor to learn by heart.
constexpr std::uint64_t benchmark_cases = 4096;
constexpr std::uint64_t benchmark_items = 1 << 16;
constexpr std::uint64_t fewest_samples = 4;

constexpr std::array<std::size_t, 14> sample_sizes = {1,   2,   4,   8,    16,   32,     64,
                                                      128, 256, 512, 1024, 4096, 16'384, 65'536};
// No larger size is tried after one at which a case takes this long.
constexpr Seconds slow_case{0.005};

}  // namespace

std::vector<std::string> workload_names(bool has_sizes) {
    std::vector<std::string> names = {"drawn"};
    for (const std::size_t size : sample_sizes) {
        if (has_sizes) names.push_back(fmt::format("size:{}", size));
    }
    return names;
}

Workload Property::workload(std::size_t index) const {
    const auto size = index == 0 ? std::nullopt : std::optional(sample_sizes.at(index - 1));
    std::uint64_t cases =
        std::clamp(benchmark_items / size.value_or(1), fewest_samples, benchmark_cases);
    if (size > slow_size_) cases = 0;
    // The first cases have the simplest items.
    const std::uint64_t first = size ? 100 : 0;
    bool agree = true;
    const auto started = Clock::now();
    host([&] {
        for (std::uint64_t ordinal = first; ordinal < first + cases && agree; ++ordinal)
            agree =
                !run_claim(Seeded{0, ordinal, mix(ordinal)}, {Extent::sample, false, false, size})
                     .failed();
    });
    const Samples samples = claim().take_samples();
    if (size && samples.count > 0 &&
        Clock::now() - started > slow_case * static_cast<double>(samples.count))
        slow_size_ = *size;
    const std::size_t count = size && samples.count < fewest_samples ? 0 : samples.count;
    return {agree ? count : 1, [samples](EngineId engine) { samples.play(engine != oracle_id); },
            [agree](EngineId /*engine*/) { return agree; }, size.has_value()};
}

}  // namespace lockstep::detail
