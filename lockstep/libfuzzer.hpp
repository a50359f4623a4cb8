#pragma once

#include <lockstep/any_game.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// Link lockstep::libfuzzer. With clang's -fsanitize=fuzzer the program is a libFuzzer target;
// without it, the program replays the files and folders that it is given.

namespace lockstep::detail {

// Both print what is wrong and abort.
void fuzz_engines(const Games& games, std::span<const std::uint8_t> bytes);
void fuzz_parsers(const Games& games, std::span<const std::uint8_t> bytes);

}  // namespace lockstep::detail

#define LOCKSTEP_DETAIL_FUZZ_TARGET(check, ...)                                         \
    extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { \
        static const ::lockstep::Games games{__VA_ARGS__};                              \
        ::lockstep::detail::check(games, {data, size});                                 \
        return 0;                                                                       \
    }

// Both take one game or several.

// Decodes any bytes to a valid case, and checks every real engine on it, or the one that
// LOCKSTEP_ENGINE names in the environment.
#define LOCKSTEP_FUZZ_ENGINES(...) LOCKSTEP_DETAIL_FUZZ_TARGET(fuzz_engines, __VA_ARGS__)

// Each game must refuse the bytes, or read a case that survives printing and parsing.
#define LOCKSTEP_FUZZ_PARSERS(...) LOCKSTEP_DETAIL_FUZZ_TARGET(fuzz_parsers, __VA_ARGS__)
