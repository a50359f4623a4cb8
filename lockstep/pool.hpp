#pragma once

#include <lockstep/domain.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace lockstep {
namespace detail {

struct CaseReport;

// All that a Pool knows of its handles but their values.
class Handles {
public:
    Handles();
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    virtual ~Handles();

    void note_added();
    // The place of one. If it is taken, it stays until it is settled.
    std::size_t draw(bool takes, std::source_location where);
    // Settles those that the body has taken for itself.
    void catch_up();
    // Removes those that have been taken, or else puts them back.
    void settle(bool removes);

private:
    struct Entry {
        std::uint64_t name;
        std::string shown_name;
        std::uint64_t taken_at = 0;  // the count of choices, if it is
    };

    virtual void erase(std::size_t place) = 0;
    virtual std::string show_at(std::size_t place) const = 0;

    static void put_back_all(std::uint64_t since);

    CaseReport* report_;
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
        state_->live().push_back(std::move(handle));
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
    auto begin() const { return state_->live().cbegin(); }
    auto end() const { return state_->live().cend(); }
    std::size_t size() const { return state_->live().size(); }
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

        std::vector<T>& live() { return catch_up(), handles; }

        std::vector<T> handles;
    };

    struct Draw {
        T operator()() const { return state->handles[state->draw(takes, where)]; }
        bool has_no_handle() const { return state->live().empty(); }

        std::shared_ptr<State> state;
        bool takes;
        std::source_location where;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace lockstep
