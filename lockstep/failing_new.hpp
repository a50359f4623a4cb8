#pragma once

// For FailingNew. This header replaces the program's operator new and operator delete with malloc
// and free.

#include <lockstep/fault.hpp>

// A replacement cannot be inline. These are weak, so that several files may include them.
// NOLINTBEGIN(misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
[[gnu::weak]] void* operator new(std::size_t size) {
    return lockstep::detail::allocate_or_throw(size, 1);
}
[[gnu::weak]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return lockstep::detail::allocate_or_throw(size, static_cast<std::size_t>(alignment));
}
[[gnu::weak]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return lockstep::detail::allocate(size, 1);
}
[[gnu::weak]] void* operator new(std::size_t size, std::align_val_t alignment,
                                 const std::nothrow_t&) noexcept {
    return lockstep::detail::allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::weak]] void operator delete(void* it) noexcept { lockstep::detail::release(it); }
[[gnu::weak]] void operator delete(void* it, std::size_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete(void* it, std::align_val_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete(void* it, std::size_t, std::align_val_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete(void* it, const std::nothrow_t&) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete(void* it, std::align_val_t, const std::nothrow_t&) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void* operator new[](std::size_t size) {
    return lockstep::detail::allocate_or_throw(size, 1);
}
[[gnu::weak]] void* operator new[](std::size_t size, std::align_val_t alignment) {
    return lockstep::detail::allocate_or_throw(size, static_cast<std::size_t>(alignment));
}
[[gnu::weak]] void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
    return lockstep::detail::allocate(size, 1);
}
[[gnu::weak]] void* operator new[](std::size_t size, std::align_val_t alignment,
                                   const std::nothrow_t&) noexcept {
    return lockstep::detail::allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::weak]] void operator delete[](void* it) noexcept { lockstep::detail::release(it); }
[[gnu::weak]] void operator delete[](void* it, std::size_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete[](void* it, std::align_val_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete[](void* it, std::size_t, std::align_val_t) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete[](void* it, const std::nothrow_t&) noexcept {
    lockstep::detail::release(it);
}
[[gnu::weak]] void operator delete[](void* it, std::align_val_t, const std::nothrow_t&) noexcept {
    lockstep::detail::release(it);
}
// NOLINTEND(misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
