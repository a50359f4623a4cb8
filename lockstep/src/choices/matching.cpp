// The domain of a pattern. Stored cases depend on its choices.

#include <lockstep/gen.hpp>

#include "lockstep/src/choices/pattern.hpp"
#include "lockstep/src/choices/seeker.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

// A part of a pattern, as it is drawn.
struct Piece {
    const Pattern* pattern;
    const void* label;
    std::vector<Piece> parts{};  // alternatives have the shortest first
    std::size_t symbols = 0;
    // Of its simplest match.
    std::size_t bytes = 0;
    std::size_t choices = 0;
    // A case with fewer choices counts as simpler, so no alternative may need fewer than a shorter
    // one does. These make up the difference.
    std::size_t padding = 0;
};

Piece piece_of(const Pattern& pattern, std::string_view source) {
    constexpr std::size_t longest = 1'000'000;
    static const std::array<char, 1024> labels{};
    Piece piece{&pattern, &labels[(8 * pattern.position + pattern.kind) % labels.size()]};
    for (const Pattern& it : pattern.parts) {
        const Piece& part = piece.parts.emplace_back(piece_of(it, source));
        piece.bytes += part.bytes;
        piece.choices += part.choices;
    }
    if (pattern.kind == Pattern::literal) piece.bytes = pattern.text.size();
    if (pattern.kind == Pattern::set) {
        for (const auto& [first, last] : pattern.symbols) piece.symbols += last - first + 1;
        piece.bytes = text_of_symbol(pattern.symbols[0].first).size();
        piece.choices = 1;
    } else if (pattern.kind == Pattern::repeat) {
        const std::size_t times = std::min(pattern.fewest, longest + 1);
        piece.bytes *= times;
        piece.choices = times * (piece.choices + 1) + 1;
    } else if (pattern.kind == Pattern::either) {
        std::ranges::stable_sort(piece.parts, {}, &Piece::bytes);
        for (std::size_t most = 0; Piece & part : piece.parts) {
            most = std::max(most, part.choices);
            part.padding = most - part.choices;
        }
        piece.bytes = piece.parts[0].bytes;
        piece.choices = piece.parts[0].choices + 1;
    }
    if (piece.bytes > longest || piece.choices > longest)
        refuse_pattern(source, pattern.position,
                       "its shortest match is over a million bytes or choices");
    return piece;
}

void draw_piece(const Piece& piece, std::string& text) {
    const Pattern& pattern = *piece.pattern;
    text += pattern.text;
    if (piece.choices == 0 && piece.parts.empty()) return;
    const SpanScope span(piece.label);
    if (pattern.kind == Pattern::set) {
        std::uint64_t index = draw_unsigned(0, piece.symbols - 1);
        auto range = pattern.symbols.begin();
        for (; index > range->second - range->first; ++range)
            index -= range->second - range->first + 1;
        text += text_of_symbol(range->first + static_cast<char32_t>(index));
    } else if (pattern.kind == Pattern::either) {
        const Piece& part = piece.parts[draw_alternative(piece.parts.size())];
        draw_piece(part, text);
        for (std::size_t i = 0; i < part.padding; ++i) draw_unsigned(0, 0);
    } else if (pattern.kind == Pattern::repeat) {
        for (ListDraw list(pattern.fewest, pattern.most, static_cast<const char*>(piece.label) + 3);
             list.next();)
            draw_piece(piece.parts[0], text);
    } else {
        for (const Piece& part : piece.parts) draw_piece(part, text);
    }
}

// Finds the choices of a match, depth first. It keeps its own stack, as a text may be long.
class Matcher {
public:
    explicit Matcher(std::string_view text) : text_(text) {}

    // None if it does not match, or if that takes too long to tell.
    Values choices_of(const Piece& whole) && {
        go_on(add({&whole, done}), 0);
        for (std::size_t left = 1'000'000 + 8 * text_.size(); left > 0 && !ways_.empty(); --left) {
            const auto [step, at, kept, choice] = ways_.back();
            ways_.pop_back();
            values_.resize(kept);
            if (choice) values_.push_back(*choice);
            if (step == done && at == text_.size()) return std::move(values_);
            if (step != done) take(steps_[step], at);
        }
        return {};
    }

private:
    static constexpr std::size_t done = SIZE_MAX;

    // What is left to match.
    struct Step {
        const Piece* piece;
        std::size_t next;
        std::size_t progress = 0;  // parts, or repeats
        std::size_t from = 0;      // where the latest repeat began
    };
    struct Way {
        std::size_t step;
        std::size_t at;
        std::size_t kept;  // of the choices
        std::optional<std::size_t> choice;
    };

    std::size_t add(Step step) { return steps_.push_back(step), steps_.size() - 1; }

    void go_on(std::size_t step, std::size_t at, std::optional<std::size_t> choice = {}) {
        ways_.push_back({step, at, values_.size(), choice});
    }

    void take_symbol(const Step& step, std::size_t at, CodePoint symbol) {
        for (std::size_t before = 0; const auto& [first, last] : step.piece->pattern->symbols) {
            if (first <= symbol.value && symbol.value <= last)
                go_on(step.next, at + symbol.length, before + symbol.value - first);
            before += last - first + 1;
        }
    }

    void take(Step step, std::size_t at) {
        const auto& [piece, next, progress, from] = step;
        const Pattern& pattern = *piece->pattern;
        const std::string_view rest = text_.substr(at);
        const auto enter_part = [&](std::size_t part, std::size_t then) {
            return add({&step.piece->parts[part], add({step.piece, step.next, then, at})});
        };
        if (pattern.kind == Pattern::set) {
            if (const auto code = first_code_point(rest)) take_symbol(step, at, *code);
            if (!rest.empty())
                take_symbol(step, at, {first_raw_byte + static_cast<std::uint8_t>(rest[0]), 1});
        } else if (pattern.kind == Pattern::either && progress == 0) {
            for (std::size_t i = piece->parts.size(); i-- > 0;) go_on(enter_part(i, i + 1), at, i);
        } else if (pattern.kind == Pattern::either) {
            values_.resize(values_.size() + piece->parts[progress - 1].padding);
            go_on(next, at);
        } else if (pattern.kind == Pattern::repeat) {
            if (progress >= pattern.fewest) go_on(next, at, 0);
            if (progress < pattern.most && (progress <= pattern.fewest || at > from))
                go_on(enter_part(0, progress + 1), at, 1);
        } else if (progress < piece->parts.size()) {
            go_on(enter_part(progress, progress + 1), at);
        } else if (rest.starts_with(pattern.text)) {
            go_on(next, at + pattern.text.size());
        }
    }

    std::string_view text_;
    std::vector<Step> steps_;
    std::vector<Way> ways_;
    Values values_;
};

}  // namespace
}  // namespace lockstep::detail

lockstep::gen::Domain<std::string> lockstep::gen::matching(std::string_view pattern) {
    using namespace detail;
    const NotUnderTest ours;
    const auto parsed = std::make_shared<const Pattern>(parse_pattern(pattern));
    return from([parsed, whole = piece_of(*parsed, pattern)] {
        if (is_seeking) {
            const auto sought = seeker->text();
            seeker->dictate(sought ? Matcher(*sought).choices_of(whole) : Values());
        }
        std::string text;
        draw_piece(whole, text);
        return text;
    });
}
