#include <lockstep/command_line.hpp>

#include "tests/toy/toy.hpp"

int main(int argc, char** argv) { return lockstep::run_command_line(argc, argv, {toy_game()}); }
