#include "lockstep/src/choices/draws.hpp"

#include <lockstep/detail/feedback.hpp>
#include <lockstep/detail/hash.hpp>
#include <lockstep/detail/tolerance.hpp>

#include "lockstep/src/choices/natural_draws.hpp"
#include "lockstep/src/choices/seeker.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/traps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <climits>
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
    bool replays = false;
    Seeded origin;
    const Bytes* script = nullptr;
    std::uint64_t hash = 0;
    NaturalDraws draws;
    bool has_profile = false;
    std::optional<Tape> own_tape;
    std::uint64_t choices = 0;
    std::uint64_t latest_item = 0;  // where it began
    std::optional<Enumerated> enumerated;
    std::optional<Walk> walk;
} now;

std::string rejected_by;

// Far beyond what is drawn otherwise, code may well overflow its stack.
constexpr std::size_t longest_unasked = 4096;

// A generator that draws from no domain never pays for a profile.
[[gnu::noinline]] void choose_profile() {
    if (!now.active) {
        throw std::logic_error("draw() was called outside a property or a generator");
    }
    now.draws.choose_profile(now.origin);
    now.has_profile = true;
    watches_spans = tape != nullptr || now.walk || now.draws.copies_values();
}

NaturalDraws& natural() {
    if (!now.has_profile) choose_profile();
    return now.draws;
}

constexpr std::uint64_t choices_between_looks = 1 << 14;

// A loop may draw until it likes a value which this profile never gives.
[[gnu::noinline]] void look_for_rut() {
    constexpr std::uint64_t far = 1 << 20;
    const bool adds_no_item = now.choices - now.latest_item >= choices_between_looks;
    if (now.choices >= far || (adds_no_item && now.script == nullptr && !now.origin.is_plain))
        natural().change_profile();
}

template <class T>
T hashed(T value) {
    if (++now.choices % choices_between_looks == 0) look_for_rut();
    now.hash = (std::rotl(now.hash, 29) ^ static_cast<std::uint64_t>(value)) * golden_ratio;
    return value;
}

template <class T>
T chosen(T own, T low, T high, bool is_step = false) {
    if (seeker != nullptr) own = static_cast<T>(seeker->take(own, low, high));
    return hashed(static_cast<T>(choose(own, low, high, is_step)));
}

bool choose_flag(bool own, bool low, bool high, bool is_list = false) {
    if (seeker != nullptr) own = seeker->take(own, low, high) != 0;
    return hashed(tape == nullptr ? own : tape->choose_flag(own, low, high, is_list));
}

bool is_walking() { return now.walk && now.walk->is_on(); }

// Then no draw is left to chance.
bool is_steered() { return is_seeking || is_walking(); }

template <class T>
T steered(T low, T high) {
    const Int own =
        is_seeking ? seeker->pick(seeker->number(), low, high) : now.walk->pick({low, high});
    return chosen(static_cast<T>(own), low, high);
}

// A choice of a magnitude's bits that stands for the plain NAN, whatever its sign. Any other NaN is
// as its bits say.
constexpr std::uint64_t plain_nan = 0x7ff0'0000'0000'0001;

// As the choices of draw_real() have it. A conversion would make a signalling NaN quiet.
double widened(float value) {
    const std::uint64_t bits = std::bit_cast<std::uint32_t>(value);
    if (!std::isnan(value)) return value;
    return std::bit_cast<double>(bits >> 31 << 63 | 0x7ffULL << 52 | (bits & 0x7f'ffff) << 29);
}

float narrowed(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    if (!std::isnan(value)) return static_cast<float>(value);
    const std::uint64_t payload = std::max<std::uint64_t>(bits >> 29 & 0x7f'ffff, 1);
    return std::bit_cast<float>(
        static_cast<std::uint32_t>(bits >> 63 << 31 | 0xff << 23 | payload));
}

template <class Real>
Real walked_real(Real low, Real high, bool allows_nan) {
    constexpr Int last = sizeof(Real) == 4 ? INT32_MAX : INT64_MAX;
    const Int key = now.walk->pick({allows_nan ? -last - 1 : key_of(low),
                                    allows_nan ? last : key_of(high == 0 ? std::fabs(high) : high),
                                    sizeof(Real) == 4 ? KeyRange::floats : KeyRange::doubles});
    return value_of_key<Real>(static_cast<std::uint64_t>(key));
}

bool is_dictated(Int low, Int high) { return tape != nullptr && tape->dictates(low, high); }

std::uint64_t sought_character(std::uint64_t most) {
    auto code = seeker->number();
    if (code)
        code = choice_of_character(static_cast<std::uint64_t>(*code < 0 ? *code & 0xff : *code));
    return static_cast<std::uint64_t>(seeker->pick(code, 0, most));
}

TextKind text_kind_of(const void* label) {
    if (label == &label_of<Types<std::string>> || label == &label_of<Types<std::u8string>>)
        return TextKind::bytes;
    const bool is_wide = label == &label_of<Types<std::u32string>> ||
                         label == &label_of<Types<std::u16string>> ||
                         label == &label_of<Types<std::wstring>>;
    return is_wide ? TextKind::code_points : TextKind::none;
}

// So that what is drawn anew can be near it.
template <class T>
T remembered(T value) {
    natural().remember(static_cast<std::uint64_t>(value));
    return value;
}

}  // namespace

bool watches_spans = false;
void (*put_back)(std::uint64_t since) = nullptr;
std::optional<std::size_t> wanted_length;

void end_walk() { now.walk.reset(); }

Walk* current_walk() { return now.walk ? &*now.walk : nullptr; }

Int choose(Int natural, Int low, Int high, bool is_step) {
    return tape == nullptr ? natural : tape->choose(natural, low, high, is_step);
}

CaseScope::CaseScope(const Case& drawn) {
    if (now.active) throw std::logic_error("a case was run inside another");
    const auto* const choices = drawn.as<Choices>();
    const auto* const seeded = choices != nullptr ? &choices->origin : drawn.as<Seeded>();
    now.origin = seeded != nullptr ? *seeded : Seeded();
    now.script = drawn.as<Bytes>();
    if (const auto* const it = drawn.as<Enumerated>()) {
        now.enumerated = *it;
        if (it->numbering.is_sampled) now.origin = {0, it->index + 1000, mix(it->index)};
    }
    now.replays = choices != nullptr;
    if (now.replays && tape == nullptr) now.own_tape.emplace();
    if (now.replays) tape->replay(choices->values, {now.origin});
    now.active = true;
    rejected_by.clear();
    restart_case();
}

void restart_case() {
    const bool scripted = now.script != nullptr;
    now.draws.restart(scripted ? Random(*now.script) : Random(now.origin.seed), scripted);
    now.hash = now.choices = now.latest_item = 0;
    if (now.enumerated) now.walk.emplace(*now.enumerated);
    now.has_profile = false;
    watches_spans = true;  // until the profile says
    if (tape != nullptr) tape->begin_case();
}

CaseScope::~CaseScope() {
    if (now.replays) tape->forget_values();
    now.own_tape.reset();
    now.enumerated.reset();
    now.walk.reset();
    wanted_length.reset();
    end_transcript();
    now.active = now.has_profile = watches_spans = showing = false;
}

Random& CaseScope::random() {
    now.draws.stream().is_taped_ = tape != nullptr;
    return now.draws.stream();
}

Seeded CaseScope::origin() { return now.origin; }

Case CaseScope::so_far() {
    if (tape != nullptr) return tape->choices();
    if (now.enumerated) return *now.enumerated;
    return now.script != nullptr ? Case(*now.script) : now.origin;
}

const std::string& CaseScope::rejection() { return rejected_by; }

std::uint64_t CaseScope::hash() { return now.hash; }

std::uint64_t choices_so_far() { return now.choices; }

std::uint64_t CaseScope::choices() { return now.choices; }

std::int64_t draw_signed(std::int64_t low, std::int64_t high) {
    if (is_steered()) return steered(low, high);
    if (is_dictated(low, high)) return remembered(chosen(low, low, high));
    const auto shifted = [](std::int64_t value) {
        return static_cast<std::uint64_t>(value) + sign_bit;
    };
    const auto own = natural().integer(shifted(low), shifted(high), sign_bit) - sign_bit;
    return chosen(static_cast<std::int64_t>(own), low, high);
}

std::uint64_t draw_unsigned(std::uint64_t low, std::uint64_t high) {
    if (is_steered()) return steered(low, high);
    if (is_dictated(low, high)) return remembered(chosen(low, low, high));
    return chosen(natural().integer(low, high, 0), low, high);
}

std::size_t draw_length(std::size_t fewest, std::size_t most) {
    if (is_seeking) return chosen(seeker->length(fewest, most, false), fewest, most);
    const SpanScope span(&label_of<std::size_t>);
    return is_walking() ? chosen(now.walk->length(fewest, most), fewest, most)
                        : draw_unsigned(fewest, most);
}

bool draw_bool() {
    return is_steered() ? steered(false, true) : chosen(natural().boolean(), false, true);
}

char32_t draw_code_point(char32_t highest) {
    const std::uint64_t most = highest < 0xd800 ? highest : highest - 0x800;
    const auto choice =
        is_seeking ? chosen<std::uint64_t>(sought_character(most), 0, most)
        : is_walking()
            ? steered<std::uint64_t>(0, most)
            : chosen<std::uint64_t>(is_dictated(0, most) ? 0 : natural().character(most), 0, most);
    if (tape != nullptr) tape->mark_character();
    return character_of(choice);
}

// Three choices: how many binary places are kept, the magnitude's bits and the sign. Lowering them
// gives whole numbers first, then smaller ones, then positive ones.
double draw_real(double low, double high, bool is_float) {
    const OwnArithmetic ours;
    const auto bits_of = [](double value) {
        return std::bit_cast<std::uint64_t>(std::fabs(value));
    };
    const bool allows_nan = std::isinf(low) && std::isinf(high);
    const std::uint64_t largest = allows_nan ? INT64_MAX : std::max(bits_of(low), bits_of(high));
    const double own = is_seeking      ? seeker->real()
                       : !is_walking() ? natural().real(low, high, is_float)
                       : is_float ? widened(walked_real(narrowed(low), narrowed(high), allows_nan))
                                  : walked_real(low, high, allows_nan);
    const bool is_plain_nan = std::bit_cast<std::uint64_t>(own) == bits_of(NAN);
    const bool is_exact =
        is_walking() || (!is_plain_nan && now.script == nullptr && !now.origin.is_plain);
    const int places = chosen(own == std::floor(own) ? 0 : all_places, 0, all_places);
    const auto magnitude = chosen<std::uint64_t>(
        std::min({bits_of(own), largest, is_exact ? largest : plain_nan}), 0, largest);
    auto value = std::bit_cast<double>(magnitude);
    const bool lowest = high < 0;
    const bool is_below = std::signbit(own) && (low < 0 || own == 0);
    const bool negative =
        chosen(std::clamp(is_below, lowest, std::signbit(low)), lowest, std::signbit(low));
    if (magnitude == plain_nan) return std::numeric_limits<double>::quiet_NaN();
    if (std::isnan(value)) return std::bit_cast<double>(magnitude | (negative ? sign_bit : 0));
    if (const double scaled = std::ldexp(value, places); std::isfinite(scaled)) {
        value = std::ldexp(std::ceil(scaled), -places);
    }
    if (is_float) value = value > FLT_MAX ? HUGE_VAL : double{static_cast<float>(value)};
    return std::clamp(negative ? -value : value, low, high);
}

float draw_float(float low, float high) {
    const OwnArithmetic ours;
    // Or the compiler may narrow it once the traps are back.
    const volatile float value = narrowed(draw_real(as_double(low), as_double(high), true));
    return value;
}

std::size_t draw_alternative(std::span<const unsigned> weights) {
    if (is_seeking) return draw_alternative(weights.size());
    if (is_walking()) {
        const Int enabled = std::ranges::count_if(weights, std::identity());
        std::size_t index = 0;
        for (Int left = now.walk->pick({0, enabled - 1}); weights[index] == 0 || left-- > 0;)
            ++index;
        return chosen<std::size_t>(index, 0, weights.size() - 1);
    }
    return chosen<std::size_t>(natural().alternative(weights), 0, weights.size() - 1);
}

std::size_t draw_alternative(std::size_t count) {
    static constexpr auto equal = [] {
        std::array<unsigned, 16> ones{};
        ones.fill(1);
        return ones;
    }();
    if (is_seeking) return chosen<std::size_t>(seeker->alternative(count), 0, count - 1);
    return count <= equal.size() ? draw_alternative(std::span(equal).first(count))
                                 : draw_unsigned(0, count - 1);
}

bool draw_branch(bool allowed, const void* tree) {
    const bool grows = is_seeking     ? allowed && seeker->branch()
                       : is_walking() ? allowed && now.walk->branch(tree)
                                      : natural().branch();
    return choose_flag(allowed && grows, false, allowed);
}

// First how many more steps there could be, so that a longer path counts as simpler; then the
// steps.
void draw_shrink_path(bool (*descend)(void* tree, std::size_t child), void* tree) {
    constexpr std::size_t most_steps = 10'000;
    constexpr std::size_t most_children = 100'000;
    if (is_seeking) seeker->give_up();
    if (now.walk) now.walk->refuse("a RapidCheck generator cannot list its values");
    const SpanScope span(&label_of<Choice>);
    for (auto left = chosen<std::size_t>(most_steps, 0, most_steps, true); left < most_steps;
         ++left) {
        if (descend(tree, chosen<std::size_t>(0, 0, most_children, true))) continue;
        // Tells the shrinker that the children have run out, and not that an assumption failed.
        chosen(0, 0, 0, true);
        reject("a foreign generator", std::source_location::current());
    }
}

bool draw_fault(std::uint64_t name) {
    const SpanScope span(&label_of<Fault>);
    // An edited case has those of its parent.
    const bool is_edited = tape != nullptr && tape->lineage().cause != 0;
    return choose_flag(
        is_walking() ? now.walk->pick({0, 1}) != 0 : natural().fault(name) && !is_edited, false,
        true);
}

std::size_t draw_switch(std::span<const std::uint32_t> threads, std::size_t free,
                        std::size_t all_threads, std::size_t natural) {
    const std::size_t own = is_walking() ? now.walk->switch_among(threads.size(), free)
                            : now.walk   ? 0
                                         : natural;
    const auto choice = chosen<std::size_t>(own == 0 ? 0 : threads[own] + 1, 0, all_threads, true);
    if (tape != nullptr) tape->mark_switch();
    const auto found = std::ranges::find(threads, choice - 1);
    return found == threads.end() ? 0 : static_cast<std::size_t>(found - threads.begin());
}

std::uint64_t natural_seed() {
    return now.origin.ordinal == 0 && now.script == nullptr ? 0 : natural().up_to(UINT64_MAX);
}

std::uint64_t draw_call_name(std::uint64_t unused) {
    return chosen<std::uint64_t>(unused, 0, last_call_name, true);
}

std::uint64_t draw_handle_name(std::span<const std::uint64_t> names) {
    const SpanScope span(&label_of<HandleName>);
    if (names.empty()) return chosen<std::uint64_t>(0, 0, UINT64_MAX, true);
    const auto at = is_walking() ? static_cast<std::size_t>(now.walk->pick({0, names.size() - 1}))
                                 : natural().recent(names.size());
    return chosen<std::uint64_t>(names[at], 0, UINT64_MAX, true);
}

bool draw_given(const ValueParts& parts, const Offer& offer,
                const std::function<void(const void*)>& use) {
    natural();
    Seeker own(parts);
    const auto end = [outer = tape, watched = watches_spans](Seeker*) {
        seeker = nullptr;
        is_seeking = false;
        tape = outer;
        watches_spans = watched;
    };
    const std::unique_ptr<Seeker, decltype(end)> seeking(seeker = &own, end);
    Tape* const outer = std::exchange(tape, nullptr);
    watches_spans = true;
    if (!own.seek(offer)) return false;
    tape = outer;
    receive(offer, use);
    return true;
}

void reject(const char* by, std::source_location where) {
    const NotUnderTest ours;
    if (!now.active)
        throw std::logic_error(std::string(by) + " was used outside a property or a generator");
    if (is_seeking) throw Rejection{};
    rejected_by.assign(by).append(" at ").append(source_place(where.file_name(), where.line()));
    if (tape != nullptr) tape->reject();
    throw Rejection{};
}

void refuse_count(const char* call, Int count) {
    throw std::invalid_argument(fmt::format(
        "Random::{} was given {} choices, but needs from 1 to 4294967296", call, count));
}

void refuse_range(const char* call, Int low, Int high) {
    throw std::invalid_argument(fmt::format("Random::{}({}, {}) needs {} <= low <= high <= {}",
                                            call, low, high, INT_MIN, INT_MAX));
}

void refuse_weights(std::span<const int> weights) {
    const auto shown = mapped(weights, [](int it) { return std::to_string(it); });
    throw std::invalid_argument(
        fmt::format("Random::weighted({{{}}}) needs no negative weight, and a sum from 1 to {}",
                    joined(shown), INT_MAX));
}

void refuse_domain(const char* domain, const char* problem) {
    throw std::invalid_argument(std::string("gen::") + domain + ": " + problem);
}

void SpanScope::open(const void* label, std::size_t back) {
    if (tape != nullptr) tape->open_span(label, back);
    natural().open_span(label);
    if (now.walk) now.walk->open_span();
    if (seeker != nullptr) seeker->open_span(label);
}

void SpanScope::close(bool discarded) {
    if (tape != nullptr) tape->close_span(discarded);
    now.draws.close_span();
    if (now.walk) now.walk->close_span();
    if (seeker != nullptr) seeker->close_span();
}

void vary_next_try() {
    if (is_seeking) throw Rejection{};
    natural().vary();
    if (now.walk) now.walk->leave();
}

ListDraw::ListDraw(std::size_t fewest, std::size_t most, const void* label, const void* tree)

    : fewest_(fewest),
      most_(most),
      label_(label),
      planned_(is_seeking ? seeker->length(fewest, most, true) : 0) {
    const std::size_t own = natural().open_list(fewest, most, text_kind_of(label));
    if (!is_seeking) planned_ = own;
    if (is_walking()) planned_ = now.walk->length(fewest, most, tree);
    if (wanted_length && now.draws.open_lists() == 1)
        planned_ = std::clamp(*wanted_length, fewest, most);
    if (wanted_length && most == SIZE_MAX)
        planned_ = std::min(planned_, std::max(fewest, longest_unasked));
}

ListDraw::~ListDraw() {
    close_item(false);
    now.draws.close_list();
    // It has ended early, as the list of that length does.
    if (now.walk && kept_ >= fewest_ && kept_ < planned_) now.walk->leave();
}

bool ListDraw::next() {
    close_item(false);
    const bool must = kept_ < fewest_;
    const bool may = kept_ < most_;
    const bool wants = natural().wants_item(kept_ + discarded_ < planned_);
    if (!choose_flag(must || (may && wants), must, may, true)) return false;
    ++kept_;
    now.latest_item = now.choices;
    in_item_ = watches_spans;
    if (in_item_) SpanScope::open(label_, 1);
    return true;
}

void ListDraw::stretch() {
    if (!is_walking()) planned_ = natural().long_run(fewest_, most_).value_or(planned_);
}

void ListDraw::note_disorder() {
    if (now.walk) now.walk->leave();
}

void ListDraw::discard() {
    close_item(true);
    note_disorder();
    if (--kept_ < fewest_) vary_next_try();
    if (++discarded_ > 1000 + 10 * fewest_ && kept_ < fewest_) {
        reject("a set that needs more different elements", std::source_location::current());
    }
}

void ListDraw::close_item(bool discarded) {
    if (std::exchange(in_item_, false)) SpanScope::close(discarded);
}

}  // namespace lockstep::detail
