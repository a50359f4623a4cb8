#include "lockstep/src/check/text/field_edits.hpp"

#include "lockstep/src/check/text/resizing.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <utility>

namespace lockstep::detail::text_edits {
namespace {

using Texts = std::vector<std::string>;

// Of "12" or "12.50".
std::optional<std::int64_t> whole_part(const std::string& token) {
    return whole_number(token.substr(0, token.find('.')));
}

// With as many decimal places as `like`, which a strict validator counts.
std::string spelled(std::int64_t number, const std::string& like) {
    const std::size_t point = like.find('.');
    return std::to_string(number) +
           (point == std::string::npos ? "" : '.' + std::string(like.size() - point - 1, '0'));
}

// Edits that need no meaning: of tokens, rows or characters.
template <class Items, class Less>
void rearrange(Items& items, Edit edit, const Less& less, Random& random) {
    const std::array own = {random.pick(items), random.pick(items)};
    if (edit == Edit::sorted || edit == Edit::reversed) std::ranges::stable_sort(items, less);
    if (edit == Edit::reversed) std::ranges::reverse(items);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (edit == Edit::equal) items[i] = own[0];
        if (edit == Edit::few_values) items[i] = random.pick(own);
        if (edit == Edit::shuffled) std::swap(items[i], items[random.below(i + 1)]);
    }
}

class FieldEditor {
public:
    FieldEditor(std::string text, const Validate& validate, LimitFinder& limits, Random& random)
        : document_(std::make_unique<Document>(std::move(text))),
          validate_(validate),
          limits_(limits),
          random_(random) {
        const std::vector<Layout> layouts = guess_layouts(*document_);
        if (!layouts.empty())
            sections_ = random.pick((random.one_in(8) ? random.pick(layouts) : layouts[0]).cases);
        for (std::size_t i = 0; layouts.empty() && i < document_->lines.size(); ++i)
            sections_.push_back({i, 1});
        fields_ = fields_in(*document_, sections_);
        std::erase_if(fields_, [&](const Field& it) {
            return std::ranges::count(sections_, it.tokens[0], &Section::count) != 0;
        });
    }

    // A range's end has to rise before its start can.
    std::string everywhere(Edit edit) && {
        constexpr std::size_t most_fields = 12;
        for (std::size_t i = 0; i < std::min(fields_.size(), most_fields); ++i)
            change(edit == Edit::lowest ? i : fields_.size() - 1 - i, edit, false);
        return document_->text;
    }

    // It leaves the positions and nodes that rows name, so that they can still be told for those.
    std::string arrays(Edit edit) && {
        const auto is_small = [&](const Field& it) {
            return it.is_column && it.lowest >= 0 &&
                   std::cmp_less_equal(it.highest, largest_count());
        };
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            if (!is_small(fields_[i]) && (edit != Edit::reversed || !fields_[i].is_column))
                change(i, edit, false);
        }
        return document_->text;
    }

    std::string somewhere(Edit edit) && {
        if (fields_.empty()) return document_->text;
        const std::size_t index = random_.below(fields_.size());
        if (edit == Edit::equal && random_.one_in(3)) {
            copy_from(fields_[index], random_.pick(fields_));
        } else if (fields_[index].is_column && edit >= Edit::equal && edit <= Edit::reversed &&
                   random_.one_in(2)) {
            move_rows(fields_[index], edit);
        } else {
            change(index, edit, random_.one_in(2));
        }
        return document_->text;
    }

private:
    std::size_t largest_count() const {
        std::size_t largest = 0;
        for (const Section& it : sections_)
            largest = std::max(largest, it.length > 1    ? it.length + 1
                                        : it.length == 1 ? document_->lines[it.first].width
                                                         : 0);
        return largest;
    }

    Texts texts_of(const Field& field) const {
        Texts texts;
        for (const std::size_t token : field.tokens)
            texts.emplace_back(document_->tokens[token].text);
        return texts;
    }

    std::string with(const Field& field, const Texts& texts) const {
        Draft draft(*document_);
        for (std::size_t i = 0; i < texts.size(); ++i) draft.replace(field.tokens[i], texts[i]);
        return draft.text();
    }

    bool adopt(std::string text) {
        if (text != document_->text && validate_(text) != Legality::legal) return false;
        document_ = std::make_unique<Document>(std::move(text));
        return true;
    }

    // With `in_part`, only one or a few of its tokens change.
    void change(std::size_t index, Edit edit, bool in_part) {
        const Field& field = fields_[index];
        const Texts olds = texts_of(field);
        const bool is_order =
            edit == Edit::sorted || edit == Edit::reversed || edit == Edit::shuffled;
        const bool is_choice = is_order || edit == Edit::equal || edit == Edit::few_values;
        const bool are_numbers =
            std::ranges::all_of(olds, [](auto& it) { return whole_part(it).has_value(); });
        Texts texts = olds;
        if (are_numbers && !is_choice) {
            place_numbers(index, edit, texts);
        } else if (olds.size() > 1 && is_choice && (are_numbers || random_.one_in(2))) {
            rearrange(
                texts, edit,
                [](auto& one, auto& other) {
                    return std::pair(whole_part(one), one) < std::pair(whole_part(other), other);
                },
                random_);
        } else if (!are_numbers) {
            for (std::string& word : texts) respell(word, edit);
        }
        const std::size_t sure = random_.below(texts.size());
        for (std::size_t i = 0; in_part && !is_order && i < texts.size(); ++i) {
            if (i != sure && !random_.one_in(texts.size())) texts[i] = olds[i];
        }
        if (!adopt(with(field, texts)) && are_numbers && !is_choice) keep_order(field, edit);
    }

    void respell(std::string& word, Edit edit) {
        if (edit == Edit::highest || edit == Edit::lowest) {
            for (const std::string_view ends : {"az", "AZ"})
                std::ranges::replace_if(
                    word, [&](char it) { return it >= ends[0] && it <= ends[1]; },
                    ends[edit == Edit::highest ? 1 : 0]);
        } else if (edit == Edit::ends) {
            std::copy_n(word.begin(), word.size() / 2, word.rbegin());
        } else if (edit == Edit::spread) {
            for (std::size_t period = 2 + random_.below(2U), i = period; i < word.size(); ++i)
                word[i] = word[i - period];
        } else {
            rearrange(word, edit, std::less(), random_);
        }
    }

    // Only the number that is nearest to a limit can go there in a sorted list.
    std::int64_t limit_of(std::size_t index, bool is_upper) {
        const Field& field = fields_[index];
        Texts texts = texts_of(field);
        const auto [least, most] = std::ranges::minmax_element(texts, {}, whole_part);
        std::string& own = is_upper ? *most : *least;
        const std::int64_t from = *whole_part(own);
        const auto legality = [&](std::int64_t it) {
            own = spelled(it, own);
            return validate_(with(field, texts));
        };
        return limits_
            .furthest(std::to_string(index) + '/' + std::to_string(fields_.size()) +
                          (is_upper ? '+' : '-'),
                      from, is_upper ? INT64_MAX : INT64_MIN, legality)
            .value_or(from);
    }

    void place_numbers(std::size_t index, Edit edit, Texts& texts) {
        const bool stays_high = edit == Edit::highest || edit == Edit::near_highest;
        const std::int64_t least = *whole_part(std::ranges::min(texts, {}, whole_part));
        const std::int64_t most = *whole_part(std::ranges::max(texts, {}, whole_part));
        low_ = stays_high ? least : limit_of(index, false);
        high_ = edit == Edit::lowest ? most : limit_of(index, true);
        const auto any = [&](Int low, Int high) {
            low = std::clamp<Int>(low, low_, high_);
            return static_cast<std::int64_t>(
                low + random_.bits() % (std::clamp<Int>(high, low_, high_) - low + 1));
        };
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const bool is_high = edit == Edit::highest ||
                                 (edit == Edit::ends && (i < 2 ? i == 0 : random_.one_in(2)));
            texts[i] = spelled(edit == Edit::spread         ? any(low_, high_)
                               : edit == Edit::near_highest ? any(Int{high_} - 3, high_)
                               : edit == Edit::near_zero    ? any(-1, 2)
                               : is_high                    ? high_
                                                            : low_,
                               texts[i]);
        }
    }

    // For numbers that must differ or be sorted: side by side at the limit, or else only the one.
    void keep_order(const Field& field, Edit edit) {
        const Texts olds = texts_of(field);
        std::set<std::int64_t> different;
        for (const std::string& it : olds) different.insert(*whole_part(it));
        const std::vector<std::int64_t> ranked(different.begin(), different.end());
        const std::int64_t last = std::ssize(ranked) - 1;
        for (const std::int64_t moved : {last, std::int64_t{0}}) {
            Texts texts = olds;
            for (std::string& it : texts) {
                const std::int64_t rank =
                    std::ranges::lower_bound(ranked, *whole_part(it)) - ranked.begin();
                const bool rises = edit == Edit::highest || edit == Edit::near_highest ||
                                   (edit != Edit::lowest && 2 * rank > last);
                if ((rises ? last - rank : rank) <= moved)
                    it = spelled(rises ? high_ - (last - rank) : low_ + rank, it);
            }
            if (adopt(with(field, texts))) return;
        }
    }

    // Such as the two ends of a range.
    void copy_from(const Field& field, const Field& other) {
        Texts texts = texts_of(field);
        const Texts theirs = texts_of(other);
        const bool is_whole = random_.one_in(2);
        const std::size_t only = random_.below(texts.size());
        for (std::size_t i = 0; i < texts.size(); ++i) {
            if (is_whole || i == only) texts[i] = theirs[i % theirs.size()];
        }
        adopt(with(field, texts));
    }

    void move_rows(const Field& key, Edit edit) {
        Indices order = key.tokens;
        const auto& tokens = document_->tokens;
        if (edit == Edit::equal && random_.one_in(2)) {
            const std::size_t copied = random_.pick(order);
            order[random_.below(order.size())] = copied;
        } else {
            rearrange(
                order, edit,
                [&](auto one, auto other) {
                    return std::pair(tokens[one].number, tokens[one].text) <
                           std::pair(tokens[other].number, tokens[other].text);
                },
                random_);
        }
        Draft draft(*document_);
        for (std::size_t i = 0; i < order.size(); ++i) {
            const Line& from = document_->lines[tokens[order[i]].line];
            const Line& to = document_->lines[tokens[key.tokens[i]].line];
            for (std::size_t j = 1; j < to.width; ++j) draft.drop_token(to.first + j);
            draft.replace(to.first, {tokens[from.first].text.begin(),
                                     tokens[from.first + from.width - 1].text.end()});
        }
        adopt(draft.text());
    }

    std::unique_ptr<Document> document_;
    const Validate& validate_;
    LimitFinder& limits_;
    Random& random_;
    Sections sections_;
    std::vector<Field> fields_;
    std::int64_t low_ = 0;  // the limits of the latest field
    std::int64_t high_ = 0;
};

}  // namespace

std::string edit_fields(std::string text, Edit edit, Reach reach, const Validate& validate,
                        LimitFinder& limits, Random& random) {
    FieldEditor editor(std::move(text), validate, limits, random);
    if (reach == Reach::everywhere) return std::move(editor).everywhere(edit);
    if (reach == Reach::arrays) return std::move(editor).arrays(edit);
    return std::move(editor).somewhere(edit);
}

}  // namespace lockstep::detail::text_edits
