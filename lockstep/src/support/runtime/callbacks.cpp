// What lockstep_instrument() has the compiler and the linker call. It needs no other part of
// Lockstep, so an instrumented library also links into programs that are not tests.

#include "lockstep/src/support/probes.hpp"

using lockstep::detail::ComparisonProbe;
using lockstep::detail::Operands;
using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

extern "C" {
lockstep::detail::Probes lockstep_probes;
// The linker is made to look for this. It is hidden, so that no shared library's copy will do.
[[gnu::visibility("hidden"), gnu::used]] lockstep::detail::Probes* lockstep_callbacks =
    &lockstep_probes;
}

// No linker option hides a note, as -Bsymbolic or a version script does a symbol.
asm(".pushsection .note.lockstep, \"a\", %note\n.balign 4\n.long 16, 4, 1\n.asciz "
    "\"" LOCKSTEP_NOTE_NAME "\"\n.long lockstep_callbacks - .\n.popsection");

namespace {

auto*& probes = lockstep_callbacks;

bool is_open() {
    return probes->open != nullptr && __atomic_load_n(probes->open, __ATOMIC_RELAXED);
}

bool is_comparing() { return probes->records_comparisons && is_open(); }

// 0 for an address in no module, such as one on the heap.
uint64_t offset_of(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    for (size_t i = 0; i < probes->module_count; ++i) {
        const uint64_t offset = address - probes->modules[i].begin;
        if (offset < probes->modules[i].size)
            return offset + (uint64_t{i} << lockstep::detail::Probes::offset_bits);
    }
    return 0;
}

[[gnu::noinline]] uint64_t place_outside_program(const void* code) {
    const uint64_t offset = offset_of(code);
    return offset != 0 ? offset : reinterpret_cast<std::uintptr_t>(code) % 4096;  // loaded since
}

[[gnu::always_inline]] inline uint32_t hash_of(const void* code, uint64_t salt = 0) {
    uint64_t place = reinterpret_cast<std::uintptr_t>(code) - probes->modules[0].begin;
    if (place >= probes->modules[0].size) place = place_outside_program(code);
    place = (place + (salt << 24)) * 0x9e3779b97f4a7c15;
    return static_cast<uint32_t>((place ^ place >> 32) * 0xbf58476d1ce4e5b9 >> 48);
}

[[gnu::noinline]] void note_block(size_t slot, const void* code) {
    probes->blocks[slot + 1] = 0;
    const uint64_t offset = offset_of(code);
    probes->blocks[slot] = offset != 0 ? offset : UINT64_MAX;
}

[[gnu::always_inline]] inline void note_edge(uint16_t edge, const void* code) {
    const size_t slot = probes->edge_count++ % lockstep::detail::edge_slots;
    probes->edge_list[slot] = edge;
    if (probes->blocks != nullptr) note_block(slot, code);
}

// Without the instruction, the built-in is a call.
uint8_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return static_cast<uint8_t>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >>
                                56);
}

// Null if a comparison of another kind has the slot.
[[gnu::always_inline]] inline ComparisonProbe* probe_at(uint32_t hash, Operands kind, uint8_t width,
                                                        bool has_constant) {
    const auto slot = static_cast<uint16_t>(hash % lockstep::detail::comparison_slots);
    ComparisonProbe& probe = probes->comparisons[slot];
    if (probe.kind == Operands::none) {
        probe = {kind, width, has_constant, 0, UINT8_MAX, 0, UINT64_MAX, {}, {}, false, nullptr};
        probes->comparison_list[probes->comparison_count++ % lockstep::detail::comparison_slots] =
            slot;
    }
    return probe.kind == kind ? &probe : nullptr;
}

void note_equal(ComparisonProbe& probe) {
    if (probe.equal != UINT8_MAX) ++probe.equal;
}

void note_unequal(ComparisonProbe& probe, uint64_t one, uint64_t other, uint64_t distance,
                  uint8_t differing_bits) {
    if (differing_bits < probe.differing_bits) probe.differing_bits = differing_bits;
    if (distance <= probe.distance) {
        probe.distance = distance;
        probe.closest[0] = one;
        probe.closest[1] = other;
    }
    probe.latest[0] = one;
    probe.latest[1] = other;
    probe.has_unequal = true;
}

template <class T>
[[gnu::always_inline]] inline void compare(const void* code, T one, T other, bool has_constant,
                                           Operands kind = Operands::integers) {
    if (!is_comparing()) return;
    // Addresses differ from run to run.
    const auto is_address = [](uint64_t value) { return value - (1ULL << 46) < 1ULL << 46; };
    if (!has_constant && is_address(one) && is_address(other)) return;
    ComparisonProbe* const probe = probe_at(hash_of(code), kind, sizeof(T), has_constant);
    if (probe == nullptr) return;
    if (one == other) return note_equal(*probe);
    // The shorter way round, since the operands may be signed.
    const auto up = static_cast<T>(other - one);
    const auto down = static_cast<T>(one - other);
    note_unequal(*probe, one, other, up < down ? up : down, count_bits(one ^ other));
    const auto low_bits = static_cast<uint8_t>(__builtin_ctzll(one ^ other));
    if (low_bits > probe->low_bits_alike) probe->low_bits_alike = low_bits;
}

struct Bytes {
    const char* data;
    size_t size;
};

// Not strnlen or memcpy: a sanitizer would hold a look past an unterminated array against the user.
Bytes text_at(const char* start, size_t most = SIZE_MAX) {
    const volatile char* const text = start;
    size_t size = 0;
    while (size < most && size < ComparisonProbe::most_bytes && text[size] != '\0') ++size;
    return {start, size};
}

void copy_bytes(Bytes from, volatile char* to) {
    for (size_t i = 0; i < from.size; ++i) to[i] = from.data[i];
}

void compare_bytes(const void* code, Bytes one, Bytes other, bool equal) {
    constexpr size_t most = ComparisonProbe::most_bytes;
    const uint64_t literal = offset_of(other.data);
    if (literal == 0 && offset_of(one.data) != 0) return compare_bytes(code, other, one, equal);
    one.size = one.size < most ? one.size : most;
    other.size = other.size < most ? other.size : most;
    size_t shared = 0;
    while (shared < one.size && shared < other.size && one.data[shared] == other.data[shared])
        ++shared;
    // One call may serve a whole table of keywords, so each gets a slot of its own.
    const uint64_t keyword =
        literal != 0 || shared == 0 ? literal : static_cast<uint8_t>(one.data[0]);
    ComparisonProbe* const probe =
        probe_at(hash_of(code, keyword), Operands::bytes, 1, literal != 0);
    if (probe == nullptr) return;
    // Strings are compared as far as the shorter goes, so a longer match is a better one.
    for (size_t i = 0; equal && i < one.size; ++i) note_equal(*probe);
    if (equal) return;
    auto& [ours, theirs] = probes->bytes[probe - probes->comparisons];
    copy_bytes(one, ours);
    copy_bytes(other, theirs);
    size_t differing = other.size;
    for (size_t i = 0; i < one.size && i < other.size; ++i)
        differing -= ours[i] == theirs[i] ? 1 : 0;
    note_unequal(*probe, one.size, other.size, most + 1 - shared, static_cast<uint8_t>(differing));
}

int compared_memory(const void* code, const void* one, const void* other, size_t size, int order) {
    if (!is_comparing() || size == 0) return order;
    Bytes input{static_cast<const char*>(one), size};
    Bytes rest{static_cast<const char*>(other), size};
    compare_bytes(code, input, rest, order == 0);
    // A string compares only as many bytes as the shorter side has, so a literal may be longer.
    if (offset_of(one) != 0) {
        input.data = rest.data;
        rest.data = static_cast<const char*>(one);
    }
    if (offset_of(rest.data) == 0) return order;
    rest = text_at(rest.data);
    if (rest.size > size) compare_bytes(static_cast<const char*>(code) + 1, input, rest, false);
    return order;
}

int compared_texts(const void* code, const char* one, const char* other, size_t most, int order) {
    if (is_comparing()) {
        compare_bytes(code, text_at(one, most), text_at(other, most), order == 0);
    }
    return order;
}

}  // namespace

#define CALLER __builtin_return_address(0)

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

// An edge is a pair of blocks. Halving the first tells A to B from B to A.
void __sanitizer_cov_trace_pc() {
    if (!is_open()) return;
    const uint32_t block = hash_of(CALLER);
    const auto edge = static_cast<uint16_t>(block ^ *probes->last_block);
    *probes->last_block = block / 2;
    uint8_t& hits = probes->hits[edge];
    if (hits == 0) note_edge(edge, CALLER);
    if (hits != UINT8_MAX) ++hits;
}

#define INTEGER_CALLBACKS(bytes, T)                                                               \
    void __sanitizer_cov_trace_cmp##bytes(T one, T other) { compare(CALLER, one, other, false); } \
    void __sanitizer_cov_trace_const_cmp##bytes(T constant, T value) {                            \
        compare(CALLER, value, constant, true);                                                   \
    }
INTEGER_CALLBACKS(1, uint8_t)
INTEGER_CALLBACKS(2, uint16_t)
INTEGER_CALLBACKS(4, uint32_t)
INTEGER_CALLBACKS(8, uint64_t)

// Only g++ calls these two.
void __sanitizer_cov_trace_cmpd(double one, double other) {
    compare(CALLER, __builtin_bit_cast(uint64_t, one), __builtin_bit_cast(uint64_t, other), false,
            Operands::reals);
}
void __sanitizer_cov_trace_cmpf(float one, float other) {
    compare(CALLER, __builtin_bit_cast(uint64_t, double{one}),
            __builtin_bit_cast(uint64_t, double{other}), false, Operands::reals);
}

void __sanitizer_cov_trace_switch(uint64_t value, void* table) {
    const auto* const cases = static_cast<const uint64_t*>(table);
    if (!is_comparing() || cases[0] == 0) return;
    const auto width = static_cast<uint8_t>(cases[1] < 8 ? 1 : cases[1] / 8);
    ComparisonProbe* const probe = probe_at(hash_of(CALLER), Operands::cases, width, true);
    if (probe == nullptr) return;
    probe->cases = cases;
    probe->latest[0] = value;
}

int __real_memcmp(const void* one, const void* other, size_t size);
int __real_strcmp(const char* one, const char* other);
int __real_strncmp(const char* one, const char* other, size_t size);
int __real_strcasecmp(const char* one, const char* other);
int __real_strncasecmp(const char* one, const char* other, size_t size);
char* __real_strstr(const char* text, const char* part);
char* __real_strcasestr(const char* text, const char* part);
void* __real_memmem(const void* text, size_t size, const void* part, size_t length);

int __wrap_memcmp(const void* one, const void* other, size_t size) {
    return compared_memory(CALLER, one, other, size, __real_memcmp(one, other, size));
}
int __wrap_bcmp(const void* one, const void* other, size_t size) {
    return compared_memory(CALLER, one, other, size, __real_memcmp(one, other, size));
}
int __wrap_strcmp(const char* one, const char* other) {
    return compared_texts(CALLER, one, other, SIZE_MAX, __real_strcmp(one, other));
}
int __wrap_strncmp(const char* one, const char* other, size_t size) {
    return compared_texts(CALLER, one, other, size, __real_strncmp(one, other, size));
}
int __wrap_strcasecmp(const char* one, const char* other) {
    return compared_texts(CALLER, one, other, SIZE_MAX, __real_strcasecmp(one, other));
}
int __wrap_strncasecmp(const char* one, const char* other, size_t size) {
    return compared_texts(CALLER, one, other, size, __real_strncasecmp(one, other, size));
}
char* __wrap_strstr(const char* text, const char* part) {
    char* const found = __real_strstr(text, part);
    compared_texts(CALLER, text, part, SIZE_MAX, found == nullptr ? 1 : 0);
    return found;
}

char* __wrap_strcasestr(const char* text, const char* part) {
    char* const found = __real_strcasestr(text, part);
    compared_texts(CALLER, text, part, SIZE_MAX, found == nullptr ? 1 : 0);
    return found;
}
void* __wrap_memmem(const void* text, size_t size, const void* part, size_t length) {
    void* const found = __real_memmem(text, size, part, length);
    if (is_comparing())
        compare_bytes(CALLER, {static_cast<const char*>(text), size},
                      {static_cast<const char*>(part), length}, found != nullptr);
    return found;
}

// std::string::compare(const char*), which is behind `text == "word"`. Before C++20 it is inside
// libstdc++, whose calls of memcmp are not wrapped. Such a string starts with its data and its
// size.
#define STRING_COMPARE(prefix) \
    prefix##_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc
[[gnu::weak]] int STRING_COMPARE(__real_)(const Bytes* text, const char* other);
int STRING_COMPARE(__wrap_)(const Bytes* text, const char* other) {
    const int order = STRING_COMPARE(__real_)(text, other);
    if (is_comparing()) compare_bytes(CALLER, *text, text_at(other), order == 0);
    return order;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
