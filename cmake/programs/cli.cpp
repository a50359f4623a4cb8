#include <lockstep/command_line.hpp>
#include <lockstep/programs.hpp>

#include "reserve_output.hpp"

int main(int argc, char** argv) {
    lockstep::detail::reserve_output_if_json(argc, argv);  // user_games() may print
    return lockstep::run_command_line(argc, argv, lockstep::user_games());
}
