// Domains run backwards.

#include "lockstep/src/choices/seeker.hpp"

#include "drawing.hpp"

#include <gtest/gtest.h>

#include <bitset>
#include <map>
#include <set>
#include <unordered_set>

namespace lockstep::test {
namespace {

template <class T>
std::optional<detail::Values> choices_for(const gen::Domain<T>& domain, const T& value) {
    const detail::Tape tape;
    const detail::CaseScope scope(detail::Seeded{});
    detail::ValueParts parts;
    detail::add_value_parts(value, parts);
    const auto offer = [&] {
        const T drawn = domain();
        detail::offer_value(&drawn);
    };
    return detail::draw_given(parts, offer) ? std::optional(tape.choices().values) : std::nullopt;
}

template <class T>
void expect_all_come_back(const gen::Domain<T>& domain) {
    for (const T& value : sample(domain, 200)) {
        const auto choices = choices_for(domain, value);
        ASSERT_TRUE(choices) << detail::show(value);
        ASSERT_TRUE(detail::same_value(replayed(domain, *choices), value)) << detail::show(value);
    }
}

struct Mixed {
    std::optional<std::uint64_t> number;
    std::variant<bool, std::string, double> one;
    std::array<signed char, 2> pair;
    std::bitset<3> bits;
    std::unique_ptr<Mixed> next;
};

struct Terms {
    int value;
    std::vector<Terms> terms;
};

TEST(Backwards, default_domains) {
    expect_all_come_back(gen::any<Mixed>());
    expect_all_come_back(gen::any<std::map<std::u16string, std::vector<bool>>>());
    expect_all_come_back(gen::any<std::unordered_set<int>>());
    expect_all_come_back(gen::any<float>());
}

TEST(Backwards, combined_domains) {
    const auto digit = gen::between(0, 9);
    expect_all_come_back(
        gen::string_of(gen::one_of(gen::element_of("xyz"), gen::between('0', '9')), {2, 9}));
    expect_all_come_back(gen::one_of(gen::just("null"), gen::utf8({.min = 1})));
    expect_all_come_back(gen::container_of<std::map<int, int>>(gen::tuple_of(digit, digit)));
    expect_all_come_back(gen::grid(gen::between<std::size_t>(0, 3), {1, 4}, {1, 4}));
    expect_all_come_back(digit.filter([](int it) { return it % 2 == 1; }));
    expect_all_come_back(digit.map([](int it) { return std::to_string(it); }));
    expect_all_come_back(gen::from([] {
        const int low = draw(gen::between(0, 1000));
        return std::pair(low, draw(gen::between(low, 1000)));
    }));
    expect_all_come_back(gen::recursive(
        gen::build<Terms>(digit, gen::just(std::vector<Terms>())), [](const auto& term) {
            return gen::build<Terms>(gen::just(0), gen::vector_of(term, {2, 3}));
        }));
    expect_all_come_back(
        gen::vector_of(gen::matching(R"((a*b?)*(é|[x-z]{2}|[α-ω\x80-\x82]+)\d{1,3})")));
}

TEST(Backwards, a_value_outside_the_domain_has_no_choices) {
    EXPECT_FALSE(choices_for(gen::between(0, 9), 10));
    EXPECT_FALSE(choices_for(gen::bytes({.max = 2}), std::string("abc")));
    EXPECT_FALSE(choices_for(gen::utf8(), std::string("a\xff")));
    EXPECT_FALSE(choices_for(gen::matching("(a*)*b"), std::string(60, 'a')));
    EXPECT_FALSE(choices_for(gen::any<int>().filter([](int it) { return it > 0; }), -1));
    EXPECT_FALSE(choices_for(gen::any<int>().map([](int it) { return std::to_string(it); }),
                             std::string("x")));
}

}  // namespace
}  // namespace lockstep::test
