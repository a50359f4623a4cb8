#include <lockstep/command_line.hpp>
#include <lockstep/programs.hpp>

int main(int argc, char** argv) {
    return lockstep::run_command_line(argc, argv, lockstep::user_games());
}
