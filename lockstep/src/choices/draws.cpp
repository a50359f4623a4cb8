#include "lockstep/src/choices/draws.hpp"

#include <lockstep/detail/hash.hpp>

#include "lockstep/src/choices/tape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <utility>

// Each draw first picks a natural value, and then lets the tape record or replace it. So how cases
// are distributed can change freely, without changing what a stored case means.

namespace lockstep::detail {
namespace {

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

// What one case is like. Each draws its own, since bugs hide at the extremes and not in the
// average.
struct Mix {
    std::size_t scale = 0;      // the length of a long list; 0 in the simplest case
    unsigned most_bits = 0;     // of an integer that is neither uniform nor an edge
    unsigned uniform_odds = 0;  // these are out of 256
    unsigned echo_odds = 0;     // an integer is an earlier one, or near it
    unsigned copy_odds = 0;     // a whole value is an earlier one
    unsigned branch_odds = 0;
    unsigned copy_depth = 0;  // of the values that are copied
    unsigned alphabet = 0;    // a few letters, printable ASCII, or anything
    std::uint64_t swarm = 0;  // decides which alternatives are off; with 0, none is
};

// A value depends only on the stream's state as it starts, so going back there gives it again.
struct Start {
    const void* label;
    std::uint64_t state;
};

struct CaseInHand {
    bool active = false;
    std::uint64_t state = 0;
    std::uint64_t hash = 0;
    Mix mix;
    bool scripted = false;
    std::span<const std::uint8_t> script;
    std::int64_t room = 0;  // for more items and branches
    unsigned lists = 0;     // that are open
    unsigned depth = 0;     // of open spans
    std::uint64_t resume = 0;
    std::size_t integers = 0;
    std::size_t starts = 0;
} now;

std::array<std::uint64_t, 8> recent_integers;
std::array<Start, 8> recent_starts;
std::string rejected_by;

std::uint64_t next_bits() { return mix(now.state += golden_ratio); }

// From 0 to `most`.
std::uint64_t up_to(std::uint64_t most) {
    if (!now.scripted) {
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::uint64_t>(next_bits() * (Wide{most} + 1) >> 64);
    }
    std::uint64_t value = 0;
    const std::size_t bytes = std::min<std::size_t>(
        (static_cast<std::size_t>(std::bit_width(most)) + 7) / 8, now.script.size());
    for (std::size_t i = 0; i < bytes; ++i) value |= std::uint64_t{now.script[i]} << 8 * i;
    now.script = now.script.subspan(bytes);
    return most == UINT64_MAX ? value : value % (most + 1);
}

bool chance(unsigned odds) { return up_to(255) + odds > 255; }

template <class T>
T one_among(std::initializer_list<T> choices) {
    return choices.begin()[up_to(choices.size() - 1)];
}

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

bool choose_flag(bool natural, bool low, bool high) {
    if (tape == nullptr || !now.active) return choose(natural, low, high);
    return hashed(tape->choose_flag(natural, low, high));
}

std::uint64_t edge_value(std::uint64_t low, std::uint64_t high, std::uint64_t zero) {
    const std::uint64_t power =
        std::uint64_t{1} << up_to(static_cast<std::uint64_t>(std::bit_width((high - low) | 1)) - 1);
    const std::uint64_t near_power = power + up_to(2) - 1;
    return one_among({low, high, low, high, low + 1, high - 1, zero, zero + 1, zero - 1,
                      zero + near_power, zero + near_power, zero + near_power, zero - near_power});
}

// Signed ranges come shifted, so that `zero` stands for 0.
std::uint64_t natural_integer(std::uint64_t low, std::uint64_t high, std::uint64_t zero) {
    const std::uint64_t origin = std::clamp(zero, low, high);
    if (now.scripted) {
        const std::uint64_t offset = up_to(high - low);
        return offset <= high - origin ? origin + offset : low + (offset - (high - origin) - 1);
    }
    if (now.mix.scale == 0) return origin;
    const std::uint64_t rolls = next_bits();
    const auto roll = [&](int byte) { return static_cast<unsigned>(rolls >> 8 * byte & 255); };
    std::uint64_t value = 0;
    if (roll(0) < now.mix.echo_odds && now.integers > 0) {
        constexpr std::array<std::int64_t, 8> nudges = {0, 0, 0, 0, 1, -1, 2, -3};
        value = zero + static_cast<std::uint64_t>(nudges[roll(1) % 8]) +
                recent_integers[roll(2) % std::min(now.integers, recent_integers.size())];
    } else if (roll(3) < 16) {
        value = edge_value(low, high, zero);
    } else if (roll(4) < now.mix.uniform_odds || (high - low < 256 && now.mix.most_bits > 4)) {
        value = low + up_to(high - low);
    } else {
        const auto widest =
            std::min(static_cast<unsigned>(std::bit_width((high - low) | 1)), now.mix.most_bits);
        const std::uint64_t magnitude = next_bits() >> (63 - (roll(5) * widest >> 8));
        const bool down = origin == high || (origin != low && roll(6) < 128);
        value = down ? origin - magnitude : origin + magnitude;
    }
    if (value < low || value > high) value = low + up_to(high - low);
    recent_integers[now.integers++ % recent_integers.size()] = value - zero;
    return value;
}

// In the order of choices: "abc" to 127, the rest of ASCII, and then upwards.
char32_t character_of(std::uint64_t choice) {
    if (choice < 128) return static_cast<char32_t>((choice + 'a') % 128);
    return static_cast<char32_t>(choice < 0xd800 ? choice : choice + 0x800);  // no surrogates
}

std::uint64_t natural_character(std::uint64_t most) {
    if (now.scripted) return up_to(most);
    if (now.mix.scale == 0) return 0;
    const auto ascii = [](std::uint64_t code) { return (code + 128 - 'a') % 128; };
    if (chance(12)) {
        return std::min(
            most,
            one_among({ascii(0), ascii('\n'), ascii(' '), ascii('"'), ascii('\\'), ascii('0'),
                       ascii(127), std::uint64_t{128}, std::uint64_t{0x7ff}, std::uint64_t{0x800},
                       std::uint64_t{0xd800}, std::uint64_t{0xf7ff}, std::uint64_t{0xf800}, most}));
    }
    if (now.mix.alphabet == 0) return up_to(2);
    if (now.mix.alphabet == 1) return ascii(' ' + up_to('~' - ' '));
    return up_to(std::min(most, one_among<std::uint64_t>({0xff, 0x7ff, 0xf7ff, UINT64_MAX})));
}

double natural_real(double low, double high, bool is_float) {
    using Limits = std::numeric_limits<double>;
    const auto any_bits = [&] {
        return is_float
                   ? double{std::bit_cast<float>(static_cast<std::uint32_t>(up_to(UINT32_MAX)))}
                   : std::bit_cast<double>(up_to(UINT64_MAX));
    };
    if (now.scripted) return any_bits();
    if (now.mix.scale == 0) return 0;
    const auto integer = [] {
        return static_cast<double>(
            static_cast<std::int64_t>(natural_integer(0, UINT64_MAX, sign_bit) - sign_bit));
    };
    const double fraction = static_cast<double>(next_bits() >> 11) * 0x1p-53;
    const double sign = chance(128) ? -1 : 1;
    double value = 0;
    switch (up_to(7)) {
        case 0:
            value =
                sign *
                (is_float ? one_among<double>({FLT_MAX, FLT_MIN, FLT_TRUE_MIN, FLT_EPSILON, 0x1p24})
                          : one_among({DBL_MAX, DBL_MIN, DBL_TRUE_MIN, DBL_EPSILON, 0x1p53}));
            if (chance(170)) value = one_among({low, high, sign * 0.0, sign, Limits::quiet_NaN()});
            break;
        case 1:
        case 2: value = integer(); break;
        case 3: value = integer() / one_among({2.0, 3.0, 10.0, 100.0, 1000.0}); break;
        case 4: value = sign * std::ldexp(fraction, static_cast<int>(up_to(40)) - 10); break;
        case 5:
            value = std::isfinite(high - low) ? std::lerp(low, high, fraction) : sign * fraction;
            break;
        default: value = any_bits();
    }
    if ((value >= low && value <= high) || (std::isinf(low) && std::isinf(high))) return value;
    return std::lerp(std::max(low, -DBL_MAX), std::min(high, DBL_MAX), fraction);
}

std::size_t plan_length(std::size_t fewest, std::size_t most) {
    if (now.scripted || now.mix.scale == 0 || now.room <= 0) return fewest;
    std::size_t spare = std::min(
        most - fewest, std::max<std::size_t>(now.mix.scale >> 2 * std::min(now.lists, 8U), 3));
    // A limit that was asked for is worth reaching.
    constexpr std::size_t highest_reached = 100'000;
    if (most <= highest_reached && now.mix.most_bits == 64 && chance(most <= 1000 ? 32 : 4)) {
        spare = most - fewest;
    }
    spare = chance(40) ? spare : up_to(spare);
    now.room -= static_cast<std::int64_t>(spare);
    return fewest + spare;
}

Mix draw_mix(std::uint64_t ordinal) {
    const std::uint64_t rolls = next_bits();
    unsigned used = 0;
    const auto pick = [&]<std::size_t N>(const std::array<unsigned, N>& options) {
        return options[(rolls >> 5 * used++) % 32 * N / 32];
    };
    constexpr std::array<unsigned, 16> scales = {2,  3,  4,  4,  6,  8,  8,   12,
                                                 16, 16, 24, 32, 48, 64, 128, 600};
    Mix mix;
    mix.scale = std::min<std::uint64_t>(pick(scales), ordinal < 100 ? (ordinal + 2) / 3 : 1000);
    mix.most_bits = static_cast<unsigned>(
        std::min<std::uint64_t>(pick(std::array{4U, 10U, 64U, 64U}), 2 + 2 * ordinal));
    const unsigned uniform_odds = pick(std::array{0U, 64U, 128U, 240U});
    mix.uniform_odds = mix.most_bits == 64 ? uniform_odds : 0;
    const unsigned odds = pick(std::array{32U, 96U, 160U, 255U});
    const unsigned equals = pick(std::array{0U, 0U, 0U, 1U, 1U, 1U, 2U, 2U});
    mix.echo_odds = equals == 1 ? std::min(odds, 200U) : 0;
    mix.copy_odds = equals == 2 ? odds + odds / 255 : 0;
    mix.copy_depth = pick(std::array{0U, 0U, 1U, 1U, 1U, 2U, 2U, 3U});
    mix.branch_odds = pick(std::array{110U, 150U, 190U, 230U});
    mix.alphabet = pick(std::array{0U, 1U, 2U, 2U});
    mix.swarm = pick(std::array{0U, 1U, 1U, 1U}) * rolls;
    return mix;
}

void begin_case() {
    if (now.active) throw std::logic_error("a property was run inside another");
    now = {};
    now.active = true;
    rejected_by.clear();
    watches_spans = tape != nullptr;
    if (tape != nullptr) tape->begin_case();
}

}  // namespace

bool watches_spans = false;

CaseScope::CaseScope(std::uint64_t seed, std::uint64_t ordinal) {
    begin_case();
    now.state = seed;
    now.mix = draw_mix(ordinal);
    now.room = static_cast<std::int64_t>(4 * now.mix.scale + 8);
    watches_spans = watches_spans || now.mix.copy_odds > 0;
}

CaseScope::CaseScope(std::span<const std::uint8_t> script) {
    begin_case();
    now.scripted = true;
    now.script = script;
}

CaseScope::~CaseScope() { now.active = watches_spans = showing = false; }

const std::string& CaseScope::rejection() { return rejected_by; }
std::uint64_t CaseScope::hash() { return now.hash; }

std::int64_t draw_signed(std::int64_t low, std::int64_t high) {
    const auto shifted = [](std::int64_t value) {
        return static_cast<std::uint64_t>(value) + sign_bit;
    };
    const auto natural = natural_integer(shifted(low), shifted(high), sign_bit) - sign_bit;
    return choose(static_cast<std::int64_t>(natural), low, high);
}

std::uint64_t draw_unsigned(std::uint64_t low, std::uint64_t high) {
    return choose(natural_integer(low, high, 0), low, high);
}

bool draw_bool() {
    return choose((now.scripted || now.mix.scale > 0) && up_to(1) == 1, false, true);
}

char32_t draw_code_point(char32_t highest) {
    const std::uint64_t most = highest < 0xd800 ? highest : highest - 0x800;
    std::uint64_t natural = natural_character(most);
    // A fuzzer's byte should be the character itself, or comparisons would mislead it.
    if (now.scripted && natural < 128) natural = (natural + 128 - 'a') % 128;
    return character_of(choose<std::uint64_t>(natural, 0, most));
}

// Three choices: how many binary places are kept, the magnitude's bits and the sign. Lowering them
// gives whole numbers first, then smaller ones, then positive ones.
double draw_real(double low, double high, bool is_float) {
    constexpr int all_places = 1074;
    const auto bits_of = [](double value) {
        return std::bit_cast<std::uint64_t>(std::fabs(value));
    };
    const bool allows_nan = std::isinf(low) && std::isinf(high);
    const std::uint64_t largest = std::max(bits_of(low), bits_of(high)) + (allows_nan ? 1 : 0);
    const double natural = natural_real(low, high, is_float);
    const int places = choose(natural == std::floor(natural) ? 0 : all_places, 0, all_places);
    double value = std::bit_cast<double>(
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
    std::uint64_t swarm = now.mix.swarm;
    // Off, or up to four times as likely.
    const auto weight_of = [&](std::size_t i) -> std::uint64_t {
        constexpr std::array<unsigned, 8> factors = {0, 0, 0, 1, 1, 1, 2, 4};
        return swarm == 0
                   ? weights[i]
                   : std::uint64_t{weights[i]} * factors[mix(swarm + 64 * i + weights.size()) % 8];
    };
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) total += weight_of(i);
    if (total == 0) {
        swarm = 0;
        for (const unsigned weight : weights) total += weight;
    }
    std::uint64_t ticket = now.scripted || now.mix.scale > 0 ? up_to(total - 1) : 0;
    std::size_t index = 0;
    while (ticket >= weight_of(index)) ticket -= weight_of(index++);
    return choose<std::size_t>(index, 0, weights.size() - 1);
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
    const bool grows = now.scripted
                           ? up_to(1) == 1
                           : now.mix.scale > 0 && now.room > 0 && chance(now.mix.branch_odds);
    now.room -= grows ? 1 : 0;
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
    if (!now.active) throw std::logic_error(std::string(by) + " was used outside a property");
    const std::string_view file = where.file_name();
    rejected_by.assign(by).append(" at ").append(file.substr(file.rfind('/') + 1));
    rejected_by.append(":").append(std::to_string(where.line()));
    if (tape != nullptr) tape->reject();
    throw Rejected{};
}

void refuse_domain(const char* domain, const char* problem) {
    throw std::invalid_argument(std::string("gen::") + domain + ": " + problem);
}

void SpanScope::open(const void* label, std::size_t back) {
    if (tape != nullptr) tape->open_span(label, back);
    if (now.depth++ != now.mix.copy_depth || now.mix.copy_odds == 0) return;
    const std::size_t known = std::min(now.starts, recent_starts.size());
    const Start earlier = recent_starts[known == 0 ? 0 : up_to(known - 1)];
    const bool copies = known > 0 && earlier.label == label && chance(now.mix.copy_odds);
    now.resume = next_bits();
    if (copies) now.state = earlier.state;
    recent_starts[now.starts++ % recent_starts.size()] = {label, now.state};
}

void SpanScope::close(bool discarded) {
    if (tape != nullptr) tape->close_span(discarded);
    if (--now.depth == now.mix.copy_depth && now.mix.copy_odds > 0) now.state = now.resume;
}

void vary_next_try() {
    now.mix.scale = std::max<std::size_t>(now.mix.scale, 1);
    now.mix.most_bits = std::min(now.mix.most_bits + 1, 64U);
    now.mix.copy_odds -= now.mix.copy_odds / 2;
    now.mix.swarm = 0;
    now.room = std::max<std::int64_t>(now.room, 8);
}

ListDraw::ListDraw(std::size_t fewest, std::size_t most, const void* label)
    : fewest_(fewest), most_(most), label_(label), planned_(plan_length(fewest, most)) {
    ++now.lists;
}

ListDraw::~ListDraw() {
    close_item(false);
    --now.lists;
}

bool ListDraw::next() {
    close_item(false);
    const bool must = kept_ < fewest_;
    const bool may = kept_ < most_;
    const bool wants = now.scripted ? up_to(15) != 0 : kept_ + discarded_ < planned_;
    if (!choose_flag(must || (may && wants), must, may)) return false;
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
