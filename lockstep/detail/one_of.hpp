#pragma once

#include <variant>

namespace lockstep::detail {

// A variant that can be asked what it holds.
template <class... Options>
struct OneOf : std::variant<Options...> {
    using std::variant<Options...>::variant;

    template <class T>
    bool is() const {
        return std::holds_alternative<T>(*this);
    }
    // Null unless it holds a T.
    template <class T>
    const T* as() const {
        return std::get_if<T>(this);
    }
};

}  // namespace lockstep::detail
