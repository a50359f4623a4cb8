#include "lockstep/src/check/programs/helper.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr const char* helper_failed = "-failed";

}  // namespace

RunRequest Helper::request(const std::string& input,
                           const std::vector<std::string>& arguments) const {
    RunRequest request = program.request(input, limits);
    request.most_output = std::uint64_t{64} << 20;
    request.server = server.get();
    for (const std::string& word : arguments) request.invocation.arguments.push_back(word);
    return request;
}

std::string Helper::name() const { return fmt::format("the {} {}", role, path_text(file)); }

Failure Helper::failure(const std::string& what, const RunResult& run,
                        const std::string& input) const {
    std::string message = fmt::format("{} {}\n", name(), what);
    if (!run.errors.empty()) message += "\nstandard error\n" + indented(abridged(run.errors, 12));
    if (!input.empty()) message += "\ninput\n" + indented(abridged(input, 24));
    message.pop_back();
    return {{}, role + helper_failed, message};
}

std::string objection_in(const RunResult& run) {
    std::vector<std::string_view> lines = lines_of(run.errors.empty() ? run.output : run.errors);
    std::erase(lines, "");
    return lines.empty() ? describe_ending(run, {}) : "says " + excerpt(lines.back(), 200);
}

void throw_if_helper_failed(const Failure& failure) {
    if (failure.check.ends_with(helper_failed)) throw HelperFailure(failure);
}

}  // namespace lockstep::detail
