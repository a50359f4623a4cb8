#include "lockstep/src/execute/verdict.hpp"

#include <fmt/format.h>

#include <csignal>

namespace lockstep::detail {
namespace {

constexpr std::string_view spaces = " \t\r\n\v\f";

// Removes the last token from `text` and returns it. Empty when there is none.
std::string_view pop_token(std::string_view& text) {
    text = text.substr(0, text.find_last_not_of(spaces) + 1);
    const std::string_view token = text.substr(text.find_last_of(spaces) + 1);
    text.remove_suffix(token.size());
    return token;
}

std::string describe_signal(int number) {
    switch (number) {
        case SIGSEGV: return "SIGSEGV (an invalid memory access, or a stack overflow)";
        case SIGABRT: return "SIGABRT (a failed assertion, an exception or a corrupted heap)";
        case SIGFPE: return "SIGFPE (a division by zero)";
        case SIGILL: return "SIGILL (often a function that ends without returning a value)";
        case SIGXFSZ: return "SIGXFSZ (it wrote too large a file)";
        default: return signal_text(number);
    }
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::wrong_answer: return "wrong-answer";
        case Verdict::crash: return "crash";
        case Verdict::timeout: return "timeout";
        case Verdict::output_limit: return "output-limit";
        case Verdict::undefined_behaviour: return "undefined-behaviour";
        case Verdict::flaky: return "flaky";
        case Verdict::compile_error: return "compile-error";
        case Verdict::pass: break;
    }
    return "pass";
}

bool same_tokens(std::string_view expected, std::string_view output) {
    while (!expected.empty() || !output.empty()) {
        if (pop_token(expected) != pop_token(output)) return false;
    }
    return true;
}

bool ends_with_tokens(std::string_view expected, std::string_view output) {
    return same_tokens(expected, last_tokens(expected, output));
}

std::string_view last_tokens(std::string_view expected, std::string_view output) {
    std::string_view before = output;
    while (!pop_token(expected).empty()) pop_token(before);
    return output.substr(before.size());
}

std::string describe_ending(const RunResult& result, const RunLimits& limits) {
    switch (result.ending) {
        case Ending::signalled: return "was killed by " + describe_signal(result.code);
        case Ending::out_of_time:
            return fmt::format("was still running after {:g} s", limits.time.count());
        case Ending::out_of_memory:
            return fmt::format("used more than {} MiB of memory", limits.memory >> 20);
        case Ending::flooded: return fmt::format("printed more than {} MiB", limits.output >> 20);
        case Ending::exited: break;
    }
    return fmt::format("exited with status {}", result.code);
}

}  // namespace lockstep::detail
