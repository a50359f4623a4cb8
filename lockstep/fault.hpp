#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>

namespace lockstep {

// Whether something is to go wrong here. It is a draw: seldom true, and false in the simplest case.
// Outside a property, and on any thread but its body's, it is false.
[[nodiscard]] bool fault(std::string_view name);

namespace detail {
// It tells a fault from a real lack of memory.
struct FailedAllocation : std::bad_alloc {};
}  // namespace detail

// As std::allocator, but each allocation is a fault that throws std::bad_alloc.
template <class T>
struct FailingAllocator {
    using value_type = T;

    FailingAllocator() = default;
    template <class Other>
    // NOLINTNEXTLINE(google-explicit-constructor)
    FailingAllocator(const FailingAllocator<Other>& /*other*/) noexcept {}

    T* allocate(std::size_t count) {
        if (fault("allocation")) throw detail::FailedAllocation();
        return std::allocator<T>().allocate(count);
    }
    void deallocate(T* items, std::size_t count) noexcept {
        std::allocator<T>().deallocate(items, count);
    }

    template <class Other>
    bool operator==(const FailingAllocator<Other>& /*other*/) const noexcept {
        return true;
    }
};

// While one exists, each `new` on its thread is a fault, in libraries too. Throws std::logic_error
// unless the program includes <lockstep/failing_new.hpp>, and has no other operator new.
class FailingNew {
public:
    FailingNew();
    FailingNew(const FailingNew&) = delete;
    FailingNew& operator=(const FailingNew&) = delete;
    ~FailingNew();
};

namespace detail {
void* allocate(std::size_t size, std::size_t alignment) noexcept;
void* allocate_or_throw(std::size_t size, std::size_t alignment);
void release(void* memory) noexcept;
}  // namespace detail
}  // namespace lockstep
