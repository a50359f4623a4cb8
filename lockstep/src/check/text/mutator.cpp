#include "lockstep/src/check/text/mutator.hpp"

#include "lockstep/src/check/text/field_edits.hpp"
#include "lockstep/src/check/text/resizing.hpp"

#include <array>
#include <optional>
#include <utility>

namespace lockstep::detail::text_edits {

std::string Mutator::edited(std::string text, std::uint64_t ordinal, std::uint64_t seed) {
    Random random(seed);
    const auto with = [&](Edit edit, Reach reach) {
        return edit_fields(std::move(text), edit, reach, validate_, limits_, random);
    };
    if (ordinal < edit_kinds) return with(static_cast<Edit>(ordinal), Reach::everywhere);
    if (ordinal == edit_kinds || random.one_in(4)) {
        const bool cuts_all = ordinal == edit_kinds || random.one_in(2);
        text = cut_down(std::move(text), validate_, [&, own = random.bits()](const Cut& it) {
            const std::uint64_t roll = hash_text(own, it.family());
            return ordinal == edit_kinds       ? 1
                   : cuts_all || roll % 2 == 0 ? 1 + roll / 2 % 3
                                               : it.items;
        });
    }
    // A size between, at which a brute force still answers, and a counter of eight bits wraps.
    if (ordinal > edit_kinds && ordinal % 4 == 1) {
        const GrowthStyle style{static_cast<GrowthStyle::Fill>(random.below(4U)),
                                static_cast<GrowthStyle::Shape>(random.below(3U)), random.bits()};
        text = grow_up(std::move(text), validate_, limits_, style,
                       random.pick({20, 70, 300, 300, 1100}));
    }
    for (int left = ordinal == edit_kinds ? 0 : random.pick({1, 1, 2, 3}); left > 0; --left) {
        const auto edit = static_cast<Edit>(random.below(edit_kinds));
        text = with(edit, random.one_in(3) ? Reach::everywhere : Reach::somewhere);
    }
    return text;
}

std::string Mutator::grown(std::string text, std::uint64_t ordinal, std::uint64_t seed) {
    struct Recipe {
        std::optional<Edit> before;
        GrowthStyle::Fill fill;
        GrowthStyle::Shape shape;
        bool reverses = false;
    };
    using Style = GrowthStyle;
    constexpr std::array<Recipe, 6> recipes = {{{Edit::highest, Style::repeat, Style::path},
                                                {Edit::lowest, Style::rise, Style::star},
                                                {Edit::ends, Style::random, Style::bush},
                                                {Edit::lowest, Style::rise, Style::path, true},
                                                {Edit::lowest, Style::constant, Style::path},
                                                {std::nullopt, Style::random, Style::star}}};
    Random random(seed);
    const auto with = [&](Edit edit, Reach reach) {
        return edit_fields(std::move(text), edit, reach, validate_, limits_, random);
    };
    Recipe recipe = recipes.at(ordinal % recipes.size());
    if (ordinal >= recipes.size()) {
        recipe.before = static_cast<Edit>(random.below(edit_kinds));
        recipe.shape = static_cast<Style::Shape>(random.below(3U));
    }
    // One long test case, or now and then very many.
    if (ordinal % 4 != 3)
        text = cut_down(std::move(text), validate_,
                        [](const Cut& it) { return it.is_of_cases() ? 1 : it.items; });
    if (recipe.before) text = with(*recipe.before, Reach::arrays);
    text = grow_up(std::move(text), validate_, limits_, {recipe.fill, recipe.shape, random.bits()});
    return recipe.reverses ? with(Edit::reversed, Reach::arrays) : text;
}

}  // namespace lockstep::detail::text_edits
