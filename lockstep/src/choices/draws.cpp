#include "lockstep/src/choices/draws.hpp"

#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/hash.hpp>

#include "lockstep/src/choices/natural_draws.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

// The choices that each draw makes, and the value that they stand for. Stored cases depend on both.

namespace lockstep::detail {
namespace {

struct CaseInHand {
    bool active = false;
    std::uint64_t hash = 0;
    NaturalDraws natural;
    std::uint64_t seed = 0;
    std::uint64_t ordinal = 0;
    std::optional<std::span<const std::uint8_t>> script;
} now;

std::string rejected_by;

template <class T>
T hashed(T value) {
    now.hash = (std::rotl(now.hash, 29) ^ static_cast<std::uint64_t>(value)) * golden_ratio;
    return value;
}

template <class T>
T choose(T natural, T low, T high, bool is_step = false) {
    if (!now.active) [[unlikely]] {
        throw std::logic_error("draw() was called outside a property");
    }
    if (tape != nullptr) natural = static_cast<T>(tape->choose(natural, low, high, is_step));
    return hashed(natural);
}

bool choose_flag(bool natural, bool low, bool high, bool is_list = false) {
    if (tape == nullptr || !now.active) return choose(natural, low, high);
    return hashed(tape->choose_flag(natural, low, high, is_list));
}

bool is_dictated(Int low, Int high) { return tape != nullptr && tape->dictates(low, high); }

// So that what is drawn anew can be near it.
template <class T>
T remembered(T value) {
    now.natural.remember(static_cast<std::uint64_t>(value));
    return value;
}

void begin_case() {
    if (now.active) throw std::logic_error("a property was run inside another");
    now.active = true;
    rejected_by.clear();
}

}  // namespace

bool watches_spans = false;

CaseScope::CaseScope(std::uint64_t seed, std::uint64_t ordinal) {
    begin_case();
    now.seed = seed;
    now.ordinal = ordinal;
    now.script.reset();
    restart_case();
}

CaseScope::CaseScope(std::span<const std::uint8_t> script) {
    begin_case();
    now.script = script;
    restart_case();
}

void restart_case() {
    now.hash = 0;
    now.script ? now.natural.start(*now.script) : now.natural.start(now.seed, now.ordinal);
    watches_spans = tape != nullptr || now.natural.copies_values();
    if (tape != nullptr) tape->begin_case();
}

CaseScope::~CaseScope() { now.active = watches_spans = showing = false; }

const std::string& CaseScope::rejection() { return rejected_by; }
std::uint64_t CaseScope::hash() { return now.hash; }

std::int64_t draw_signed(std::int64_t low, std::int64_t high) {
    if (is_dictated(low, high)) return remembered(choose(low, low, high));
    const auto shifted = [](std::int64_t value) {
        return static_cast<std::uint64_t>(value) + sign_bit;
    };
    const auto natural = now.natural.integer(shifted(low), shifted(high), sign_bit) - sign_bit;
    return choose(static_cast<std::int64_t>(natural), low, high);
}

std::uint64_t draw_unsigned(std::uint64_t low, std::uint64_t high) {
    if (is_dictated(low, high)) return remembered(choose(low, low, high));
    return choose(now.natural.integer(low, high, 0), low, high);
}

bool draw_bool() { return choose(now.natural.boolean(), false, true); }

char32_t draw_code_point(char32_t highest) {
    const std::uint64_t most = highest < 0xd800 ? highest : highest - 0x800;
    const auto choice =
        choose<std::uint64_t>(is_dictated(0, most) ? 0 : now.natural.character(most), 0, most);
    if (tape != nullptr) tape->mark_character();
    return character_of(choice);
}

// Three choices: how many binary places are kept, the magnitude's bits and the sign. Lowering them
// gives whole numbers first, then smaller ones, then positive ones.
double draw_real(double low, double high, bool is_float) {
    const auto bits_of = [](double value) {
        return std::bit_cast<std::uint64_t>(std::fabs(value));
    };
    const bool allows_nan = std::isinf(low) && std::isinf(high);
    const std::uint64_t largest = std::max(bits_of(low), bits_of(high)) + (allows_nan ? 1 : 0);
    const double natural = now.natural.real(low, high, is_float);
    const int places = choose(natural == std::floor(natural) ? 0 : all_places, 0, all_places);
    auto value = std::bit_cast<double>(
        choose<std::uint64_t>(std::min(bits_of(natural), largest), 0, largest));
    const bool lowest = high < 0;
    const bool negative =
        choose(std::clamp(std::signbit(natural), lowest, low < 0), lowest, low < 0);
    if (std::isnan(value)) return std::numeric_limits<double>::quiet_NaN();
    if (const double scaled = std::ldexp(value, places); std::isfinite(scaled)) {
        value = std::ldexp(std::ceil(scaled), -places);
    }
    if (is_float) value = value > FLT_MAX ? HUGE_VAL : double{static_cast<float>(value)};
    return std::clamp(negative ? -value : value, low, high);
}

std::size_t draw_alternative(std::span<const unsigned> weights) {
    return choose<std::size_t>(now.natural.alternative(weights), 0, weights.size() - 1);
}

std::size_t draw_alternative(std::size_t count) {
    static constexpr auto equal = [] {
        std::array<unsigned, 16> ones{};
        ones.fill(1);
        return ones;
    }();
    return count <= equal.size() ? draw_alternative(std::span(equal).first(count))
                                 : draw_unsigned(0, count - 1);
}

bool draw_branch(bool allowed) {
    const bool grows = now.natural.branch();
    return choose_flag(allowed && grows, false, allowed);
}

// First how many more steps there could be, so that a longer path counts as simpler; then the
// steps.
void draw_shrink_path(bool (*descend)(void* tree, std::size_t child), void* tree) {
    constexpr std::size_t most_steps = 10'000;
    constexpr std::size_t most_children = 100'000;
    const SpanScope span(&label_of<Choice>);
    for (auto left = choose<std::size_t>(most_steps, 0, most_steps, true); left < most_steps;
         ++left) {
        if (descend(tree, choose<std::size_t>(0, 0, most_children, true))) continue;
        // Tells the shrinker that the children have run out, and not that an assumption failed.
        choose(0, 0, 0, true);
        reject("a foreign generator", std::source_location::current());
    }
}

void reject(const char* by, std::source_location where) {
    const NotUnderTest ours;
    if (!now.active) throw std::logic_error(std::string(by) + " was used outside a property");
    rejected_by.assign(by).append(" at ").append(source_place(where.file_name(), where.line()));
    if (tape != nullptr) tape->reject();
    throw Rejected{};
}

void refuse_domain(const char* domain, const char* problem) {
    throw std::invalid_argument(std::string("gen::") + domain + ": " + problem);
}

void SpanScope::open(const void* label, std::size_t back) {
    if (tape != nullptr) tape->open_span(label, back);
    now.natural.open_span(label);
}

void SpanScope::close(bool discarded) {
    if (tape != nullptr) tape->close_span(discarded);
    now.natural.close_span();
}

void vary_next_try() { now.natural.vary(); }

ListDraw::ListDraw(std::size_t fewest, std::size_t most, const void* label)
    : fewest_(fewest), most_(most), label_(label), planned_(now.natural.open_list(fewest, most)) {}

ListDraw::~ListDraw() {
    close_item(false);
    now.natural.close_list();
}

bool ListDraw::next() {
    close_item(false);
    const bool must = kept_ < fewest_;
    const bool may = kept_ < most_;
    const bool wants = now.natural.wants_item(kept_ + discarded_ < planned_);
    if (!choose_flag(must || (may && wants), must, may, true)) return false;
    ++kept_;
    in_item_ = watches_spans;
    if (in_item_) SpanScope::open(label_, 1);
    return true;
}

void ListDraw::discard() {
    close_item(true);
    if (--kept_ < fewest_) vary_next_try();
    if (++discarded_ > 1000 + 10 * fewest_ && kept_ < fewest_) {
        reject("a set that needs more different elements", std::source_location::current());
    }
}

void ListDraw::close_item(bool discarded) {
    if (std::exchange(in_item_, false)) SpanScope::close(discarded);
}

}  // namespace lockstep::detail
