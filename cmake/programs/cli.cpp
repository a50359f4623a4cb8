#include <lockstep/command_line.hpp>
#include <lockstep/programs.hpp>

namespace lockstep::detail {
void reserve_output_if_json(int argc, char** argv);
}

#ifdef __GLIBC__
// Runs before the program's static initialisers, which may print. glibc passes it main's arguments.
[[gnu::constructor(101)]] static void before_initialisers(int argc, char** argv) {
    lockstep::detail::reserve_output_if_json(argc, argv);
}
#endif

int main(int argc, char** argv) {
    lockstep::detail::reserve_output_if_json(argc, argv);  // user_games() may print
    return lockstep::run_command_line(argc, argv, lockstep::user_games());
}
