#include "lockstep/src/choices/pattern.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace lockstep::detail {
namespace {

using SymbolSet = std::vector<Pattern::Symbols>;

constexpr char32_t no_symbol = ~char32_t{0};

bool holds(const SymbolSet& set, char32_t symbol) {
    return std::ranges::any_of(set,
                               [&](auto it) { return it.first <= symbol && symbol <= it.second; });
}

// "09AF" is the digits and A to F.
SymbolSet between_pairs(std::string_view ends) {
    SymbolSet set;
    for (; !ends.empty(); ends.remove_prefix(2)) set.emplace_back(ends[0], ends[1]);
    return set;
}

// To std::regex any other character is several, so one is given only if ASCII has nothing left.
SymbolSet all_but(const SymbolSet& set, bool has_all_others = false) {
    SymbolSet others;
    for (const auto& [first, last] :
         {Pattern::Symbols{0, 0x7f}, {first_raw_byte + 0x80, first_raw_byte + 0xff}}) {
        for (char32_t it = first; it <= last; ++it) {
            if (!holds(set, it)) others.emplace_back(it, it);
        }
        if (!others.empty() || has_all_others) break;
    }
    return others;
}

// Each symbol once: letters, digits, marks, control codes, and then the rest.
SymbolSet in_order(SymbolSet set) {
    SymbolSet ordered;
    for (const auto& [first, last] : between_pairs({"az09AZ ~\t\r\0\x7f", 12})) {
        for (char32_t it = first; it <= last; ++it) {
            if (holds(set, it) && !holds(ordered, it)) ordered.emplace_back(it, it);
        }
    }
    std::ranges::sort(set);
    for (char32_t next = 0x80; const auto& [first, last] : set) {
        for (const auto& [low, high] : {Pattern::Symbols{0, 0xd7ff}, {0xe000, no_symbol}}) {
            if (const char32_t from = std::max({first, next, low}); from <= std::min(last, high))
                ordered.emplace_back(from, std::min(last, high));
        }
        next = std::max<char32_t>(next, last + 1);
    }
    return ordered;
}

class Parser {
public:
    explicit Parser(std::string_view source) : source_(source), rest_(source) {}

    Pattern whole() {
        Pattern pattern = alternatives(0);
        if (!rest_.empty()) refuse(position_, "this ) closes no group");
        check_anchors(pattern, true, true);
        return pattern;
    }

private:
    [[noreturn]] void refuse(std::size_t position, const std::string& problem) const {
        refuse_pattern(source_, position, problem);
    }

    bool skip(std::string_view word) {
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        position_ += word.size();
        return true;
    }

    static char32_t symbol_of_byte(unsigned byte) {
        return byte < 0x80 ? byte : first_raw_byte + byte;
    }

    char32_t next_symbol() {
        const auto [code, length] = first_code_point(rest_).value_or(
            CodePoint{symbol_of_byte(static_cast<std::uint8_t>(rest_[0])), 1});
        rest_.remove_prefix(length);
        ++position_;
        return code;
    }

    Pattern alternatives(int depth) {
        constexpr int deepest = 100;
        if (depth > deepest) refuse(position_ - 1, "groups are nested more than 100 deep");
        Pattern either{Pattern::either, position_};
        do {
            Pattern& sequence = either.parts.emplace_back(Pattern{Pattern::sequence, position_});
            while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')')
                sequence.parts.push_back(repeated(atom(depth)));
        } while (skip("|"));
        return std::move(either.parts.size() == 1 ? either.parts[0] : either);
    }

    Pattern atom(int depth) {
        const std::size_t at = position_;
        if (skip("^")) return {Pattern::start, at};
        if (skip("$")) return {Pattern::end, at};
        if (skip("(")) return group(at, depth);
        if (std::string_view("*+?{").find(rest_[0]) != std::string_view::npos)
            refuse(at, fmt::format("there is nothing to repeat; for the character, write \\{}",
                                   rest_[0]));
        const SymbolSet set = in_order(skip(".")   ? all_but(between_pairs("\n\n\r\r"))
                                       : skip("[") ? bracketed(at)
                                                   : member(false));
        if (set.empty()) refuse(at, "this matches no character");
        if (set.size() > 1 || set[0].first != set[0].second) return {Pattern::set, at, "", set};
        return {Pattern::literal, at, text_of_symbol(set[0].first)};
    }

    Pattern group(std::size_t at, int depth) {
        if (skip("?=") || skip("?!")) refuse(at, "a lookahead cannot be generated");
        if (skip("?<=") || skip("?<!")) refuse(at, "a lookbehind cannot be generated");
        if (skip("?<")) {
            while (!rest_.empty() && !skip(">")) next_symbol();
        } else if (!skip("?:") && skip("?")) {
            refuse(at, "this kind of group is not known");
        }
        Pattern inner = alternatives(depth + 1);
        if (!skip(")")) refuse(at, "this group is never closed");
        return inner;
    }

    std::optional<std::size_t> count() {
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        skip(digits);
        return digits.empty() ? std::nullopt
                              : std::optional(number_from<std::size_t>(digits).value_or(SIZE_MAX));
    }

    Pattern repeated(Pattern item) {
        Pattern repeat{.kind = Pattern::repeat, .position = position_, .most = SIZE_MAX};
        if (skip("+")) {
            repeat.fewest = 1;
        } else if (skip("?")) {
            repeat.most = 1;
        } else if (skip("{")) {
            const auto fewest = count();
            repeat.fewest = fewest.value_or(0);
            repeat.most = skip(",") ? count().value_or(SIZE_MAX) : repeat.fewest;
            if (!fewest || !skip("}")) refuse(repeat.position, "expected {n}, {n,} or {n,m}");
            if (repeat.fewest > repeat.most) refuse(repeat.position, "the counts are out of order");
        } else if (!skip("*")) {
            return item;
        }
        skip("?");  // a lazy one matches the same strings
        repeat.parts.push_back(std::move(item));
        return repeat;
    }

    SymbolSet bracketed(std::size_t at) {
        const bool negates = skip("^");
        bool has_all_others = false;
        SymbolSet set;
        while (!skip("]")) {
            if (rest_.empty()) refuse(at, "this class is never closed");
            const std::size_t from = position_;
            for (const char* const it : {"\\D", "\\S", "\\W"})
                has_all_others |= rest_.starts_with(it);
            const SymbolSet first = member(true);
            set.insert(set.end(), first.begin(), first.end());
            if (rest_.size() < 2 || rest_.starts_with("-]") || single(first) == no_symbol ||
                !skip("-"))
                continue;
            const char32_t low = single(first);
            const char32_t high = single(member(true));
            const bool crosses = low < first_raw_byte && high >= first_raw_byte;
            if (high == no_symbol || low > high || (crosses && low > 0x7f))
                refuse(from, "this is no range from one character up to another");
            set.emplace_back(low, crosses ? 0x7f : high);
            if (crosses) set.emplace_back(first_raw_byte + 0x80, high);
        }
        return negates ? all_but(set, has_all_others) : set;
    }

    static char32_t single(const SymbolSet& set) {
        return set.size() == 1 && set[0].first == set[0].second ? set[0].first : no_symbol;
    }

    SymbolSet member(bool in_class) {
        struct Named {
            std::string_view name;
            std::string_view ends;
            char letter = 0;  // of its escape
        };
        static constexpr auto classes = std::to_array<Named>({{"digit", "09", 'd'},
                                                              {"space", "\t\r  ", 's'},
                                                              {"w", "azAZ09__", 'w'},
                                                              {"alpha", "azAZ"},
                                                              {"alnum", "azAZ09"},
                                                              {"lower", "az"},
                                                              {"upper", "AZ"},
                                                              {"xdigit", "09afAF"},
                                                              {"blank", "\t\t  "},
                                                              {"print", " ~"},
                                                              {"graph", "!~"},
                                                              {"punct", "!/:@[`{~"},
                                                              {"cntrl", {"\0\x1f\x7f\x7f", 4}}});
        const std::size_t at = position_;
        for (const auto& [name, ends, letter] : classes) {
            if (in_class && skip(fmt::format("[:{}:]", name))) return between_pairs(ends);
            if (letter != 0 && skip(std::string{'\\', letter})) return between_pairs(ends);
            if (letter != 0 && skip(std::string{'\\', static_cast<char>(letter - 'a' + 'A')}))
                return all_but(between_pairs(ends));
        }
        if (in_class && (skip("[:") || skip("[=") || skip("[.")))
            refuse(at, "this named class is not known");
        const char32_t symbol = skip("\\") ? escaped(at, in_class) : next_symbol();
        return {{symbol, symbol}};
    }

    char32_t hexadecimal(std::size_t at, std::size_t length) {
        const auto code = number_from<std::uint32_t>(rest_.substr(0, length), 16);
        if (!code || rest_.size() < length || *code >= first_raw_byte)
            refuse(at, "this escape lacks its hexadecimal digits");
        skip(rest_.substr(0, length));
        return *code;
    }

    char32_t code_point(std::size_t at) {
        const bool has_braces = skip("{");
        const char32_t code = hexadecimal(at, has_braces ? rest_.find('}') : 4);
        if (has_braces) skip("}");
        if (code >> 10 != 0xd800 >> 10 || !(rest_.starts_with("\\ud") || rest_.starts_with("\\uD")))
            return code;
        skip("\\u");
        return 0x10000 + ((code & 0x3ff) << 10) + (hexadecimal(at, 4) & 0x3ff);
    }

    char32_t escaped(std::size_t at, bool in_class) {
        if (rest_.empty()) refuse(at, "the pattern ends in a backslash");
        const char32_t letter = next_symbol();
        const auto is_letter = [](char32_t it) { return (it | 32) >= 'a' && (it | 32) <= 'z'; };
        if ((letter >= '1' && letter <= '9') || letter == 'k')
            refuse(at, "a back-reference cannot be generated");
        if ((letter == 'b' && !in_class) || letter == 'B')
            refuse(at, "a word boundary cannot be generated");
        if (letter == 'x') return symbol_of_byte(hexadecimal(at, 2));
        if (letter == 'u') return code_point(at);
        if (letter == 'c' && !rest_.empty() && is_letter(static_cast<std::uint8_t>(rest_[0])))
            return next_symbol() % 32;
        if (const auto control = std::u32string_view(U"btnvfr").find(letter);
            control != std::u32string_view::npos)
            return static_cast<char32_t>('\b' + control);
        if (is_letter(letter)) refuse(at, "this escape is not supported");
        return letter == '0' ? 0 : letter;
    }

    // Elsewhere they would rule out some of what the rest gives.
    void check_anchors(const Pattern& pattern, bool is_first, bool is_last) const {
        if ((pattern.kind == Pattern::start && !is_first) ||
            (pattern.kind == Pattern::end && !is_last))
            refuse(pattern.position,
                   "an anchor can be generated only at its own end of the pattern");
        const bool is_once = pattern.kind != Pattern::repeat || pattern.most <= 1;
        const bool is_sequence = pattern.kind == Pattern::sequence;
        for (const Pattern& part : pattern.parts) {
            check_anchors(part,
                          is_first && is_once && (!is_sequence || &part == &pattern.parts.front()),
                          is_last && is_once && (!is_sequence || &part == &pattern.parts.back()));
        }
    }

    std::string_view source_;
    std::string_view rest_;
    std::size_t position_ = 1;
};

}  // namespace

std::string text_of_symbol(char32_t symbol) {
    return symbol < first_raw_byte ? utf8_of(symbol) : std::string(1, static_cast<char>(symbol));
}

Pattern parse_pattern(std::string_view source) { return Parser(source).whole(); }

void refuse_pattern(std::string_view source, std::size_t position, const std::string& problem) {
    throw std::invalid_argument(fmt::format("gen::matching: at position {} of {}: {}", position,
                                            excerpt(source, 80), problem));
}

}  // namespace lockstep::detail
