#include "lockstep/src/property/adapters.hpp"

#include <lockstep/reader.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

// A function that each framework's assertions call. It is null unless the program has it.
extern "C" {
[[gnu::weak]] void lockstep_gtest_fails() asm(
    "_ZNK7testing8internal12AssertHelperaSERKNS_7MessageE");
[[gnu::weak]] void lockstep_catch2_fails() asm("_ZN5Catch16AssertionHandler8completeEv");
[[gnu::weak]] void lockstep_doctest_fails() asm("_ZN7doctest6detail13ResultBuilder3logEv");
[[gnu::weak]] void lockstep_boost_fails() asm(
    "_ZN5boost9unit_test9framework16assertion_resultENS0_16assertion_resultE");
}

namespace lockstep::detail {
namespace {

// They arrive during static initialisation.
std::vector<Adapter>& adapters() {
    static std::vector<Adapter> all;
    return all;
}

void host_from(std::size_t index, const std::function<void()>& work) {
    if (index == adapters().size()) return work();
    adapters()[index].host([&] { host_from(index + 1, work); });
}

}  // namespace

bool add_adapter(const Adapter& adapter) {
    adapters().push_back(adapter);
    return true;
}

const std::vector<Adapter>& all_adapters() { return adapters(); }

void host_in_adapters(const std::function<void()>& work) { host_from(0, work); }

void require_adapters() {
    struct Known {
        std::string_view framework;
        void (*function)();
        const char* remedy;
    };
    const std::array<Known, 4> known = {
        {{"GoogleTest", lockstep_gtest_fails, "Link lockstep::gtest"},
         {"Catch2", lockstep_catch2_fails, "Include <lockstep/catch2.hpp>"},
         {"doctest", lockstep_doctest_fails, "Include <lockstep/doctest.hpp>"},
         {"Boost.Test", lockstep_boost_fails,
          "It has none, so put the properties in a program of their own"}}};
    for (const auto& [framework, function, remedy] : known) {
        if (function == nullptr ||
            std::ranges::count(adapters(), framework, &Adapter::framework) != 0)
            continue;
        throw InputError(
            fmt::format("this program uses {0}, but lacks Lockstep's adapter for it, so a failed "
                        "assertion would go unseen. {1}",
                        framework, remedy));
    }
}

}  // namespace lockstep::detail
