#pragma once

#include <lockstep/any_game.hpp>

#include <string>
#include <string_view>
#include <vector>

// A game that adds up digits, with the faults that no built-in mutant has. TOY_FAULT in the
// environment lists some, so a test can "rebuild" the program by changing it.
lockstep::AnyGame toy_game();

namespace toy {

using Digits = std::vector<int>;

inline const std::string markup = "<script>document.title='changed'</script>\x1b[31m";

bool fault(std::string_view name);

// Most faults show only on these.
bool has_sevens(const Digits& digits);

// Crashes, hangs, throws or exits, if there is a fault `part`-crash, `part`-hang and so on.
void break_if_told(const std::string& part);

inline bool memory_is_full = false;

void leak(std::size_t bytes);

int engine(const Digits& digits);
void prepare_engine();

}  // namespace toy
