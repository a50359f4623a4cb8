#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <string>

// What is used of ThreadSanitizer, which lies beneath the scheduler.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void __tsan_acquire(const volatile void* address);
void __tsan_release(const volatile void* address);
void __sanitizer_symbolize_pc(void* code, const char* format, char* text, std::size_t size);
void AnnotateIgnoreReadsBegin(const char* file, int line);
void AnnotateIgnoreReadsEnd(const char* file, int line);
void AnnotateIgnoreSyncBegin(const char* file, int line);
void AnnotateIgnoreSyncEnd(const char* file, int line);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace lockstep::detail::threads {

// The function that would have been called, were it not for ours: the sanitizer's, or else libc's.
// `kept` remembers it. No static does, as the guard of one may come here too.
void* next_function(void*& kept, const char* sanitizers_name);

}  // namespace lockstep::detail::threads

#define LOCKSTEP_REAL(name)                                                              \
    reinterpret_cast<decltype(&::name)>([] {                                             \
        static void* kept = nullptr;                                                     \
        return ::lockstep::detail::threads::next_function(kept, "__interceptor_" #name); \
    }())
