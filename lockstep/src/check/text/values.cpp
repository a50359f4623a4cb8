#include "lockstep/src/check/text/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lockstep::detail::text_edits {
namespace {

// "-3.250" keeps its sign and its three places, which a strict validator counts.
struct Decimal {
    std::string_view sign;
    std::int64_t whole;
    std::int64_t fraction;
    std::size_t places;
};

std::optional<Decimal> decimal_in(std::string_view text) {
    const std::string_view sign = text.substr(0, text.starts_with('-') ? 1 : 0);
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos) return std::nullopt;
    const std::string_view places = text.substr(point + 1);
    const auto whole = whole_number(text.substr(sign.size(), point - sign.size()));
    const auto fraction = whole_number('1' + std::string(places));
    if (!whole || *whole < 0 || !fraction || places.empty()) return std::nullopt;
    return Decimal{sign, *whole, *fraction - *whole_number('1' + std::string(places.size(), '0')),
                   places.size()};
}

}  // namespace

TextValues::TextValues(const Document& document, bool reaches_zero) : document_(document) {
    Int largest = 1;
    std::array<bool, 256> used{};
    for (const Token& token : document.tokens) {
        kinds_.push_back(token.number             ? Kind::whole
                         : decimal_in(token.text) ? Kind::decimal
                                                  : Kind::word);
        largest =
            std::max({largest, Int{token.number.value_or(0)}, -Int{token.number.value_or(0)}});
        if (kinds_.back() != Kind::word) continue;
        for (const char c : token.text) used.at(static_cast<unsigned char>(c)) = true;
    }
    // An empty cell is the plainest character. Parts of a longer character are left alone.
    for (int code = '!'; code <= '~'; ++code) {
        if (!used.at(static_cast<std::size_t>(code))) continue;
        alphabet_.insert(code == '.' ? 0 : alphabet_.size(), 1, static_cast<char>(code));
    }
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        const Token& token = document.tokens[i];
        if (kinds_[i] == Kind::whole) {
            add(*token.number, *token.number > 0 && !reaches_zero ? 1 : -largest, largest);
        } else if (kinds_[i] == Kind::decimal) {
            const Decimal decimal = *decimal_in(token.text);
            add(decimal.whole, 0, decimal.whole);
            add(decimal.fraction, 0, decimal.fraction);
        } else {
            for (const char c : token.text) {
                const std::size_t index = alphabet_.find(c);
                if (index == std::string::npos) continue;
                add(index, 0, alphabet_.size() - 1);
                record_.choices.back().is_character = true;
            }
        }
    }
}

void TextValues::add(Int value, Int low, Int high) {
    record_.choices.push_back({value, low, high});
}

std::string TextValues::text(const Values& values) const {
    Draft draft(document_);
    auto next = values.begin();
    const auto take = [&] { return static_cast<std::int64_t>(*next++); };
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        std::string word(document_.tokens[i].text);
        if (kinds_[i] == Kind::whole) {
            word = std::to_string(take());
        } else if (kinds_[i] == Kind::decimal) {
            const Decimal was = *decimal_in(word);
            const std::int64_t whole = take();
            const std::string fraction = std::to_string(take());
            word = fmt::format("{}{}.{:0>{}}", whole == 0 && fraction == "0" ? "" : was.sign,
                               std::to_string(whole), fraction, was.places);
        } else {
            for (char& c : word) {
                if (alphabet_.find(c) != std::string::npos)
                    c = alphabet_[static_cast<std::size_t>(take())];
            }
        }
        draft.replace(i, std::move(word));
    }
    return draft.text();
}

}  // namespace lockstep::detail::text_edits
