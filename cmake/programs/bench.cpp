#include <lockstep/bench.hpp>
#include <lockstep/programs.hpp>

int main(int argc, char** argv) {
    return lockstep::run_benchmarks(argc, argv, lockstep::user_games());
}
