#include <lockstep/detail/mains.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto properties = lockstep::detail::all_properties();
    lockstep::detail::fuzz_properties(properties, {data, size});
    return 0;
}
