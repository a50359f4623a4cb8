#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/guide/mutation.hpp"
#include "lockstep/src/support/bytes.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

// What the code compares is often a drawn value, or a few drawn bytes, or lies a fixed way from
// one.

namespace lockstep::detail {
namespace {

bool is_byte(const Choice& choice) {
    return choice.is_character || (!choice.is_flag && choice.high - choice.low >= 9 &&
                                   choice.low >= INT8_MIN && choice.high <= UINT8_MAX);
}

char byte_in(const Choice& choice) {
    const auto value = static_cast<std::uint64_t>(choice.value);
    return static_cast<char>(choice.is_character ? character_of(value) : value);
}

Int choice_for(char byte, const Choice& like) {
    const auto code = static_cast<std::uint8_t>(byte);
    if (like.is_character) return choice_of_character(code);
    return like.low < 0 ? Int{static_cast<std::int8_t>(code)} : Int{code};
}

class OperandEditor {
public:
    OperandEditor(const Record& parent, Random& random)
        : parent_(parent),
          choices_(parent.choices),
          spans_(parent.spans),
          random_(random),
          edited_{parent.values()} {}

    PartialChoices run(const Comparison& comparison) && {
        std::string_view seen = comparison.one;
        std::string_view wanted = comparison.other;
        if (!comparison.has_constant && random_.one_in(2)) std::swap(seen, wanted);
        if (comparison.kind == Operands::bytes) {
            const bool resizes = seen.size() != wanted.size();
            if (random_.one_in(4) || !replace_bytes(seen, wanted, resizes)) {
                if (auto row = random_.one_in(4) ? std::nullopt
                                                 : replace_row(parent_, seen, wanted, random_))
                    return std::move(*row);
                replace_field(seen, wanted);
            }
        } else if (comparison.kind == Operands::reals) {
            // Its neighbours are for < and >.
            replace_real(number_in(seen), number_in(wanted) + nudge());
        } else {
            mask_ = UINT64_MAX >> (64 - 8 * seen.size());
            replace_integer(number_in(seen), (number_in(wanted) + nudge()) & mask_);
        }
        // A small checksum, say, is then right by luck.
        if (random_.one_in(4) && edited_.values.size() == choices_.size()) change_a_byte();
        return std::move(edited_);
    }

    // From the back, so that none moves the place of the next.
    PartialChoices add(std::span<const std::string> words) && {
        std::vector<std::size_t> flags;
        for (int left = random_.pick({1, 1, 1, 2, 3}); left > 0; --left) {
            auto flag = pick([&](std::size_t it) {
                return choices_[it].is_list &&
                       (has_byte_at(it + 1) || (it > 0 && has_byte_at(it - 1)));
            });
            if (!flag || random_.one_in(16))
                flag = pick([&](std::size_t it) { return choices_[it].is_list; });
            if (flag) flags.push_back(*flag);
        }
        if (flags.empty()) place_bytes(random_.pick(words));
        std::ranges::sort(flags, std::greater());
        for (std::size_t limit = choices_.size(); const std::size_t flag : flags) {
            const std::string& word = random_.pick(words);
            std::size_t end = flag;
            for (auto left = random_.pick<std::size_t>(
                     {0, 0, word.size(), 1 + random_.below(8U), SIZE_MAX});
                 left > 0 && end < limit && choices_[end].is_list && has_byte_at(end + 1); --left)
                end += 2;
            write_items(flag, end, word,
                        has_byte_at(flag + 1)               ? choices_[flag + 1]
                        : flag > 0 && has_byte_at(flag - 1) ? choices_[flag - 1]
                                                            : any_byte());
            limit = flag;
        }
        return std::move(edited_);
    }

private:
    // What the items of an empty list may be.
    Choice any_byte() { return {.high = UINT8_MAX, .is_character = !random_.one_in(4)}; }

    // The bytes may be a struct's, whose members are of several widths.
    void replace_field(std::string_view seen, std::string_view wanted) {
        const auto width = random_.pick<std::size_t>({1, 2, 4, 8});
        const auto field = [&](std::string_view bytes, std::size_t it) {
            return number_in(bytes.substr(it * width, width));
        };
        const auto at =
            pick_where(std::min(seen.size(), wanted.size()) / width, random_,
                       [&](std::size_t it) { return field(seen, it) != field(wanted, it); });
        mask_ = UINT64_MAX >> (64 - 8 * width);
        if (!at || random_.one_in(4) || !replace_choice(field(seen, *at), field(wanted, *at)))
            place_bytes(wanted);
    }

    std::optional<std::size_t> pick(const auto& wanted) {
        return pick_where(choices_.size(), random_, wanted);
    }

    std::uint64_t nudge() { return random_.pick<std::uint64_t>({0, 0, 0, 0, 1, UINT64_MAX}); }

    Int signed_value(std::uint64_t bits) const {
        return (bits &= mask_) > mask_ / 2 ? Int{bits} - mask_ - 1 : Int{bits};
    }

    void replace_integer(std::uint64_t seen, std::uint64_t wanted) {
        // The likeliest explanation that fits is tried most often, but each has its turn.
        switch (random_.below(10)) {
            case 0:
                if (lengthen_list(signed_value(wanted - seen))) return;
                break;
            case 1:
                if (replace_digits(seen, wanted)) return;
                break;
            case 2:
            case 3:
                if (shift_choice(seen, wanted)) return;
                break;
            case 4:
                if (replace_encoded(seen, wanted)) return;
                break;
            default: break;
        }
        if (replace_choice(seen, wanted) || replace_encoded(seen, wanted)) return;
        if (replace_digits(seen, wanted) || shift_choice(seen, wanted)) return;
        place_bytes(bytes_of_number(wanted, width_for(wanted), random_.one_in(2)));
    }

    // Sets the bits that the comparison saw, whether the choice is signed or not.
    bool set_bits(std::size_t at, std::uint64_t bits) {
        const Choice& choice = choices_[at];
        const Int kept = choice.value & ~Int{mask_};
        for (const Int value : {kept | (bits & mask_), signed_value(bits), Int{bits & mask_}}) {
            if (!choice.allows(value)) continue;
            edited_.values[at] = value;
            return true;
        }
        return false;
    }

    bool replace_choice(std::uint64_t seen, std::uint64_t wanted) {
        const auto matches = [&](std::size_t it) {
            const Choice& choice = choices_[it];
            return !choice.is_flag && !choice.is_character &&
                   (static_cast<std::uint64_t>(choice.value) & mask_) == seen &&
                   (choice.allows(wanted) || choice.allows(signed_value(wanted)));
        };
        const auto at = pick(matches);
        if (!at) return false;
        // Values that were equal may have to stay so.
        const bool all = random_.one_in(4);
        for (std::size_t it = 0; all && it < choices_.size(); ++it) {
            if (matches(it)) set_bits(it, wanted);
        }
        return set_bits(*at, wanted);
    }

    // The operand may be a choice plus or minus something else, or xor it; or a sum of bytes.
    bool shift_choice(std::uint64_t seen, std::uint64_t wanted) {
        const Int gap = signed_value(wanted - seen);
        const auto at = pick([&](std::size_t it) {
            return !choices_[it].is_flag &&
                   choices_[it].high - choices_[it].low >= std::max(gap, -gap);
        });
        if (!at) return false;
        const Choice& choice = choices_[*at];
        const auto old =
            static_cast<std::uint64_t>(is_byte(choice) ? byte_in(choice) : choice.value);
        const std::uint64_t bits =
            random_.pick({old + (wanted - seen), old - (wanted - seen), old ^ wanted ^ seen});
        if (!is_byte(choice)) return set_bits(*at, bits);
        edited_.values[*at] = choice_for(static_cast<char>(bits), choice);
        return true;
    }

    static std::size_t width_for(std::uint64_t bits) {
        return std::max<std::size_t>((static_cast<std::size_t>(std::bit_width(bits)) + 7) / 8, 1);
    }

    // The operand may have been widened after it was read from drawn bytes.
    bool replace_encoded(std::uint64_t seen, std::uint64_t wanted) {
        const auto magnitude = [&](std::uint64_t bits) {
            return bits > mask_ / 2 ? ~bits & mask_ : bits;
        };
        const std::size_t width =
            width_for(random_.one_in(4) ? magnitude(seen) | magnitude(wanted) : seen | wanted);
        const bool first_order = random_.one_in(2);
        return std::ranges::any_of(std::array{first_order, !first_order}, [&](bool big_endian) {
            return replace_bytes(bytes_of_number(seen, width, big_endian),
                                 bytes_of_number(wanted, width, big_endian), false);
        });
    }

    bool replace_digits(std::uint64_t seen, std::uint64_t wanted) {
        const bool is_signed = random_.one_in(2);
        const auto digits = [&](std::uint64_t bits) {
            return is_signed ? std::to_string(static_cast<std::int64_t>(signed_value(bits)))
                             : std::to_string(bits);
        };
        return replace_bytes(digits(seen), digits(wanted), true);
    }

    // As draw_real() chose it: the binary places, the magnitude and the sign.
    void replace_real(std::uint64_t seen, std::uint64_t wanted) {
        const auto is_real = [&](std::size_t it) {
            return it + 2 < choices_.size() && choices_[it].low == 0 &&
                   choices_[it].high == all_places;
        };
        auto at = pick([&](std::size_t it) {
            return is_real(it) && choices_[it + 1].value == (seen & INT64_MAX);
        });
        if (!at) at = pick(is_real);
        if (at) edited_.replace(*at, *at + 3, {all_places, wanted & INT64_MAX, wanted >> 63});
    }

    // The operand may be a list's length.
    bool lengthen_list(Int by) {
        const auto at =
            pick_where(spans_.size(), random_, [&](std::size_t it) { return spans_[it].is_item; });
        if (!at || by <= 0) return false;
        const Span& item = spans_[*at];
        const auto run = std::span(choices_).subspan(item.begin, item.end - item.begin);
        if (by * run.size() > most_added_choices) return false;
        edited_.replace(item.end, item.end,
                        repeated(run, static_cast<std::size_t>(by), random_.pick({0, 1, 2})));
        return true;
    }

    void change_a_byte() {
        const auto at = pick([&](std::size_t it) { return has_byte_at(it); });
        if (at) edited_.values[*at] = choice_for(static_cast<char>(random_.bits()), choices_[*at]);
    }

    bool is_in_list(std::size_t at) const { return at > 0 && choices_[at - 1].is_list; }
    // From one byte of a string to the next.
    std::size_t stride_at(std::size_t at) const { return is_in_list(at) ? 2 : 1; }
    bool has_byte_at(std::size_t at) const {
        return at < choices_.size() && is_byte(choices_[at]) &&
               (!is_in_list(at) || choices_[at - 1].value == 1);
    }

    bool replace_bytes(std::string_view seen, std::string_view wanted, bool resizes) {
        if (seen.empty()) return false;
        const auto at = pick([&](std::size_t first) {
            for (std::size_t i = 0; i < seen.size(); ++i) {
                const std::size_t it = first + i * stride_at(first);
                if (!has_byte_at(it) || byte_in(choices_[it]) != seen[i]) return false;
            }
            return true;
        });
        if (!at) return false;
        if (resizes && is_in_list(*at)) {
            write_items(*at - 1, *at - 1 + 2 * seen.size(), wanted, choices_[*at]);
        } else {
            overwrite(*at, wanted);
        }
        return true;
    }

    void overwrite(std::size_t at, std::string_view bytes) {
        for (const std::size_t stride = stride_at(at); !bytes.empty() && has_byte_at(at);
             at += stride) {
            edited_.values[at] = choice_for(bytes.front(), choices_[at]);
            bytes.remove_prefix(1);
        }
    }

    void write_items(std::size_t begin, std::size_t end, std::string_view bytes,
                     const Choice& like) {
        Values items;
        while (!bytes.empty()) {
            const auto code =
                like.is_character && like.high > UINT8_MAX ? first_code_point(bytes) : std::nullopt;
            items.insert(items.end(), {1, code ? Int{choice_of_character(code->value)}
                                               : choice_for(bytes[0], like)});
            bytes.remove_prefix(code ? code->length : 1);
        }
        edited_.replace(begin, end, items);
    }

    // Anywhere in a string. An empty list is taken for one.
    void place_bytes(std::string_view bytes) {
        const auto byte = pick([&](std::size_t it) { return has_byte_at(it); });
        const auto flag = pick([&](std::size_t it) { return choices_[it].is_list; });
        if (byte && (!flag || random_.one_in(4))) return overwrite(*byte, bytes);
        if (!flag) return;
        write_items(*flag, *flag, bytes, byte ? choices_[*byte] : any_byte());
    }

    const Record& parent_;
    const std::vector<Choice>& choices_;
    const std::vector<Span>& spans_;
    Random& random_;
    PartialChoices edited_;
    std::uint64_t mask_ = UINT64_MAX;
};

}  // namespace

PartialChoices add_words(const Record& parent, std::span<const std::string> words, Random& random) {
    return OperandEditor(parent, random).add(words);
}

PartialChoices satisfy(const Record& parent, const Comparison& comparison, Random& random) {
    return OperandEditor(parent, random).run(comparison);
}

}  // namespace lockstep::detail
