#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

// Each says whether its input has reached the bug.
namespace guided {

bool is_constant(std::uint64_t word);
bool is_rare_case(std::uint32_t tag);
bool add_up(std::uint32_t one, std::uint32_t other);
bool has_prefix(const std::string& bytes);
bool is_in_table(const std::string& word);
bool has_product(std::uint32_t x);
bool is_dense(const std::set<std::uint32_t>& members);
bool has_command(const std::string& text);
bool has_big_endian_word(const std::vector<std::uint8_t>& bytes);
bool spells_number(const std::string& text);
bool is_long(const std::vector<int>& values);
bool is_keyword(const std::string& text);
// It compares nothing that was drawn, so only edges lead to it.
bool opens_doors(const std::vector<std::uint8_t>& keys);

// With ODD=mended, only the rarest of its three bugs is left.
std::uint32_t thrice_wrong(std::uint32_t x);
// It has one bug, on several paths.
std::uint32_t once_wrong(std::uint32_t x);
// One bug has no branch of its own, and the other has.
std::uint32_t twice_wrong(std::uint32_t x);
// It crashes on one constant, and is wrong on two others together.
bool crashes_or_fails(std::uint32_t one, std::uint32_t other, std::uint32_t third);

}  // namespace guided
