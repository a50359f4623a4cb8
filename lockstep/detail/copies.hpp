#pragma once

// Giving a value its own copy of the memory that it only refers to, so that the other side of an
// agreement cannot change that.

#include <lockstep/detail/sharing.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lockstep::detail {

template <class T>
struct Refers : std::bool_constant<Handle<T> || View<T> || std::same_as<T, const char*>> {};

// The copies last as long as this does.
class Copies {
public:
    // Call it for each side in turn. A domain such as gen::just gives both the same pointers.
    template <class T>
    void detach_arguments(T& values) {
        others_ = made_.size();
        detach<true>(values);
    }

    // What lies in an argument stays there, since its place may be what is compared.
    template <class T>
    void detach_result(T& result, const std::function<bool(const void*)>& is_in_argument) {
        others_ = made_.size();
        is_in_argument_ = &is_in_argument;
        detach<false>(result);
    }

private:
    // For this side. Null if there is none yet.
    std::shared_ptr<void> copy_of(const void* original) const;
    // Throws std::invalid_argument if the other side has it too.
    void require_own(const void* object, const std::type_info& type);

    // Each part is replaced by an equal one, so that even a key of a map can be.
    template <class T>
    static void replace(const T& part, T equal) {
        const_cast<T&>(part) = std::move(equal);
    }

    template <class Item>
    Item* keep(const Item* items, std::size_t count) {
        const auto copy = std::make_shared<std::vector<Item>>(items, items + count);
        made_.emplace_back(nullptr, copy);
        return copy->data();
    }

    // Under a type's own ==, a result keeps its pointers, which that may compare.
    template <bool IsArgument, bool Pointers = true, class T>
    void detach(const T& value) {
        if constexpr (!holds_a<Refers, T>()) {
            return;
        } else if constexpr (View<T>) {
            using Item = std::remove_cvref_t<decltype(*value.data())>;
            if constexpr (std::is_copy_constructible_v<Item> && !std::same_as<Item, bool> &&
                          std::is_move_assignable_v<T> && (!IsArgument || Handle<T>)) {
                if (value.size() != 0 && (IsArgument || !(*is_in_argument_)(value.data())))
                    replace(value, T(keep<Item>(value.data(), value.size()), value.size()));
            }
        } else if constexpr (std::is_pointer_v<T>) {
            if constexpr (IsArgument && Handle<T>) {
                require_own(value, typeid(T));
            } else if constexpr (!IsArgument && Pointers && Among<T, char*, const char*>) {
                if (value != nullptr && !(*is_in_argument_)(value))
                    replace<T>(value, keep<char>(value, std::string_view(value).size() + 1));
            }
        } else if constexpr (SmartPointer<T> && requires { value.use_count(); }) {
            if constexpr (Pointers) detach_shared<IsArgument>(value);
        } else if constexpr (HasParts<T>) {
            constexpr bool pointers =
                IsArgument || (Pointers && (PlainWrapper<T> || !DeclaresEquals<T, T>));
            detail::all_parts(value, value, [&](const auto& part, const auto& /*same*/) {
                return detach<IsArgument, pointers>(part), true;
            });
        }
    }

    template <bool IsArgument, class T>
    void detach_shared(const T& pointer) {
        using Held = typename T::element_type;
        if constexpr (std::is_const_v<Held>) {
            return;
        } else if constexpr (OwningPointer<T> && std::same_as<T, std::shared_ptr<Held>> &&
                             requires {
                                 requires is_copyable<Held>() && !std::is_polymorphic_v<Held> &&
                                              !holds_a<IsMoveOnly, Held>();
                             }) {
            if (const auto known = copy_of(pointer.get()))
                return replace(pointer, std::static_pointer_cast<Held>(known));
            if (pointer.use_count() > 1) {
                const auto copy = std::make_shared<Held>(*pointer);
                made_.emplace_back(pointer.get(), copy);
                originals_.push_back(pointer);  // or its address could be used again
                replace(pointer, copy);
            }
            if (pointer) detach<IsArgument>(*pointer);
        } else if constexpr (IsArgument) {
            require_own(pointer.get(), typeid(T));
        }
    }

    template <class T>
    struct IsMoveOnly
        : std::bool_constant<!std::is_array_v<T> && !std::is_copy_constructible_v<T>> {};

    std::vector<std::pair<const void*, std::shared_ptr<void>>> made_;  // by their originals
    std::vector<std::shared_ptr<void>> originals_;
    std::size_t others_ = 0;  // those before this index are the other side's
    const std::function<bool(const void*)>* is_in_argument_ = nullptr;
};

}  // namespace lockstep::detail
