#pragma once

#include <lockstep/detail/case.hpp>
#include <lockstep/detail/draws.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// The most binary places that a drawn real number keeps.
inline constexpr int all_places = 1074;

// For the case in hand: outermost lists have this length, as far as their domains allow.
extern std::optional<std::size_t> wanted_length;

// In the order of choices: "abc" to 127, the rest of ASCII, and then upwards, without surrogates.
constexpr char32_t character_of(std::uint64_t choice) {
    if (choice < 128) return static_cast<char32_t>((choice + 'a') % 128);
    return static_cast<char32_t>(choice < 0xd800 ? choice : choice + 0x800);
}

constexpr std::uint64_t choice_of_character(std::uint64_t code) {
    return code < 128 ? (code + 128 - 'a') % 128 : code < 0xe000 ? code : code - 0x800;
}

// The labels of the spans of these draws.
struct Fault;
struct HandleName;

// `name` is a hash.
bool draw_fault(std::uint64_t name);

// Which of these threads runs next, as an index. Those before `free` preempt none. Its choice is 0
// for the first, and otherwise a thread's number plus 1, so that it keeps its meaning in an edit.
std::size_t draw_switch(std::span<const std::uint32_t> threads, std::size_t free,
                        std::size_t all_threads, std::size_t natural);
// For what makes up its own natural choices. It is 0 in the simplest case.
std::uint64_t natural_seed();

// A handle's name is that of the call which made it, plus its number among that call's times
// `last_call_name + 1`. They are choices so that they outlast the deletion of other calls.
inline constexpr std::uint64_t last_call_name = (1 << 24) - 1;
std::uint64_t draw_call_name(std::uint64_t unused);
// One of these, unless it is replayed.
std::uint64_t draw_handle_name(std::span<const std::uint64_t> names);

// Writes a property's values and calls to the tape as C++, while its case runs.

// The call in hand has this until it returns, so a crash leaves it in place.
inline constexpr std::string_view wrong_call = ");  // <- goes wrong\n";

// For the case in hand, while `showing` is set. Each argument gets the next of these names.
void begin_transcript(const std::vector<std::string>& parameters);
// What is shown until end_call() becomes this call's arguments.
void show_call(std::string_view name);
// Gives "push(1)".
std::string end_call();
void cancel_call();
// Gives the name under which a new handle is shown.
std::string show_new_handle();
// If the value that is shown next has this text, its name stands for it.
void show_as(std::string name, std::string text);
// Unlike `showing`, it also holds while a value is being drawn.
bool has_transcript();
void end_transcript();

}  // namespace lockstep::detail
