#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

struct TextsTried {
    std::optional<std::size_t> failing;  // the first that is legal and fails alike
    bool any_legal = false;
};

// Tries texts in order. Nothing once the budget is spent.
using TryTexts = std::function<std::optional<TextsTried>(const std::vector<std::string>&)>;

// Shrinks an input of unknown format, by guessing the format. It never offers a text twice, nor one
// with more tokens than the last that failed. `jobs` texts can be tried at once.
void shrink_text(std::string failing, const TryTexts& try_texts, std::size_t jobs);

}  // namespace lockstep::detail
