#pragma once

#include <lockstep/domain.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace lockstep {
namespace detail {

// All that a Pool knows of its handles but their values.
class Handles {
public:
    Handles();
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    virtual ~Handles() = default;

    void note_added();
    // The place of one. Call end_draw() once it has been copied.
    std::size_t draw(bool takes, std::source_location where);
    void end_draw();
    // Removes those that have been taken, or else puts them back.
    void settle(bool removes);

private:
    struct Entry {
        std::uint64_t name;
        std::string shown_name;
        bool is_taken = false;
    };

    virtual void erase(std::size_t place) = 0;
    virtual std::string show_at(std::size_t place) const = 0;

    std::vector<Entry> entries_;
};

}  // namespace detail

// Handles that one operation makes and others use. Make it in the property's body. A failure names
// each handle by the call that added it.
template <class T>
class Pool {
    static_assert(std::copyable<T>,
                  "A Pool's handles are copied. For an object, add a pointer or a std::shared_ptr");

public:
    void add(T handle) {
        const detail::NotUnderTest ours;
        state_->handles.push_back(std::move(handle));
        state_->note_added();
    }

    // An operation with either of these domains is enabled only while there is a handle. The second
    // also removes it.
    gen::Domain<T> any(std::source_location where = std::source_location::current()) const {
        return {std::in_place, Draw{state_, false, where}};
    }
    gen::Domain<T> take(std::source_location where = std::source_location::current()) {
        return {std::in_place, Draw{state_, true, where}};
    }

    // The oldest first.
    auto begin() const { return state_->handles.cbegin(); }
    auto end() const { return state_->handles.cend(); }
    std::size_t size() const { return state_->handles.size(); }
    bool empty() const { return size() == 0; }

    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

private:
    struct State final : detail::Handles {
        void erase(std::size_t place) override {
            handles.erase(handles.begin() + static_cast<std::ptrdiff_t>(place));
        }
        std::string show_at(std::size_t place) const override {
            return detail::show<T>(handles[place]);
        }

        std::vector<T> handles;
    };

    struct Draw {
        T operator()() const {
            T handle = state->handles[state->draw(takes, where)];
            state->end_draw();
            return handle;
        }
        bool has_no_handle() const { return state->handles.empty(); }

        std::shared_ptr<State> state;
        bool takes;
        std::source_location where;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace lockstep
