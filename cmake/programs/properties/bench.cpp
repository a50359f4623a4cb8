#include <lockstep/bench.hpp>
#include <lockstep/detail/all_properties.hpp>

int main(int argc, char** argv) {
    return lockstep::run_benchmarks(argc, argv, lockstep::detail::all_properties());
}
