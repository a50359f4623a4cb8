// The linker takes this file from the library only if libFuzzer has not supplied a main.

#include <lockstep/reader.hpp>

#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"

#include <cstdint>
#include <span>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace lockstep::detail {
namespace {

void replay(const Path& path) {
    if (std::filesystem::is_directory(path)) {
        for (const auto& entry : std::filesystem::directory_iterator(path)) replay(entry.path());
        return;
    }
    const std::string file = read_file(path);
    const std::vector<std::uint8_t> bytes(file.begin(), file.end());
    print_note("replaying " + path_text(path));
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
}

}  // namespace
}  // namespace lockstep::detail

int main(int argc, char** argv) {
    using namespace lockstep::detail;
    try {
        if (argc < 2) {
            throw lockstep::InputError("built without libFuzzer: name files or folders to replay");
        }
        for (const char* path : std::span(argv + 1, argv + argc)) replay(path);
    } catch (const std::exception& error) {
        print_note(error.what());
        return exit_code::bad_input;
    }
    return exit_code::nothing_found;
}
