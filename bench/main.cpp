#include <lockstep/bench.hpp>
#include <lockstep/games.hpp>

int main(int argc, char** argv) {
    return lockstep::run_benchmarks(argc, argv, lockstep::builtin_games());
}
