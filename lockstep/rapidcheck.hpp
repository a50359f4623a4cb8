#pragma once

#include <lockstep/detail/shrink_tree.hpp>
#include <lockstep/gen.hpp>

#include <rapidcheck.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <source_location>
#include <utility>
#include <vector>

// RapidCheck's generators as domains, and domains as its generators. Both still shrink.

namespace lockstep {
namespace detail {

template <class T>
bool descend_to_shrink(void* tree, std::size_t child) {
    auto& node = *static_cast<rc::Shrinkable<T>*>(tree);
    auto shrink = rc::seq::at(node.shrinks(), child);
    if (shrink) node = std::move(*shrink);
    return static_cast<bool>(shrink);
}

template <class T>
rc::Shrinkable<T> shrinkable_at(const gen::Domain<T>& domain, const ShrinkNode& node);

// The body of an rc::Seq.
template <class T>
class Shrinks {
public:
    Shrinks(gen::Domain<T> domain, ShrinkNode parent)
        : domain_(std::move(domain)), parent_(std::move(parent)) {}

    rc::Maybe<rc::Shrinkable<T>> operator()() {
        if (next_ == batch_.size()) {
            skipped_ += std::exchange(next_, 0);
            batch_ = children_of(parent_, skipped_, [this] { domain_(); });
        }
        if (batch_.empty()) return rc::Nothing;
        return detail::shrinkable_at(domain_, batch_[next_++]);
    }

private:
    gen::Domain<T> domain_;
    ShrinkNode parent_;
    std::vector<ShrinkNode> batch_;
    std::size_t skipped_ = 0;
    std::size_t next_ = 0;
};

template <class T>
rc::Shrinkable<T> shrinkable_at(const gen::Domain<T>& domain, const ShrinkNode& node) {
    return rc::shrinkable::lambda(
        [=]() -> T {
            std::optional<T> value;
            if (draw_at(node, [&] { value.emplace(domain()); })) return std::move(*value);
            throw rc::GenerationFailure("the domain rejected a hundred cases in a row");
        },
        [=] { return rc::makeSeq<Shrinks<T>>(domain, node); });
}

}  // namespace detail

namespace gen {

// A case is rejected when the generator gives up.
template <class T>
Domain<T> from_rapidcheck(rc::Gen<T> generator,
                          std::source_location where = std::source_location::current()) {
    return from([generator = std::move(generator), where]() -> T {
        const int size = detail::draw_between(0, rc::kNominalSize);
        const rc::Random random(detail::draw_unsigned(0, UINT64_MAX));
        rc::Shrinkable<T> node = generator(random, size);
        detail::draw_shrink_path(detail::descend_to_shrink<T>, &node);
        try {
            return node.value();
        } catch (const rc::GenerationFailure&) {
            detail::reject("a RapidCheck generator", where);
        }
    });
}

// For a RapidCheck property. It cannot be drawn within one of Lockstep's.
template <class T>
rc::Gen<T> to_rapidcheck(Domain<T> domain) {
    return [domain = std::move(domain)](rc::Random random, int size) {
        const auto ordinal = static_cast<std::uint64_t>(std::max(size, 0));
        return detail::shrinkable_at(domain, {random.next(), ordinal, {}, {}, {}});
    };
}

}  // namespace gen

template <class T>
T draw(const rc::Gen<T>& generator, std::source_location where = std::source_location::current()) {
    return lockstep::draw(gen::from_rapidcheck(generator, where), where);
}

}  // namespace lockstep
