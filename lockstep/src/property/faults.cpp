#include <lockstep/body.hpp>
#include <lockstep/detail/hash.hpp>
#include <lockstep/fault.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace lockstep {
namespace {

thread_local int failing_scopes = 0;
thread_local std::uint64_t allocations = 0;

}  // namespace

bool fault(std::string_view name) {
    using namespace detail;
    CaseReport* const report = CaseReport::current;
    // Lockstep's own copies of a value must not fail.
    if (report == nullptr || !gate.open) return false;
    const NotUnderTest ours;
    auto found = report->faults.find(name);
    if (found == report->faults.end()) found = report->faults.emplace(name, FaultCalls()).first;
    // The second side of an agreement meets the faults that the first did.
    auto& [failed, count] = found->second;
    if (count++ < failed.size()) return failed[count - 1];
    failed.push_back(draw_fault(hash_text(0, name)));
    if (!failed.back()) return false;
    label(fmt::format("fault: {}", name));
    if (showing) show_note(fmt::format("fault: {}, at call {} of it", name, count));
    return true;
}

FailingNew::FailingNew() {
    const detail::NotUnderTest ours;
    const std::uint64_t before = allocations;
    void* const volatile probe = ::operator new(1);
    ::operator delete(probe);
    if (allocations == before)
        throw std::logic_error(
            "FailingNew needs <lockstep/failing_new.hpp> to be included, and no other operator new "
            "in the program");
    ++failing_scopes;
}

FailingNew::~FailingNew() { --failing_scopes; }

void* detail::allocate(std::size_t size, std::size_t alignment) noexcept {
    ++allocations;
    if (failing_scopes > 0 && fault("operator new")) return nullptr;
    if (alignment <= alignof(std::max_align_t)) return std::malloc(size == 0 ? 1 : size);
    void* memory = nullptr;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : nullptr;
}

void* detail::allocate_or_throw(std::size_t size, std::size_t alignment) {
    void* const memory = allocate(size, alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void detail::release(void* memory) noexcept { std::free(memory); }

}  // namespace lockstep
