#include "lockstep/src/check/programs/languages.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <array>

namespace lockstep::detail {
namespace {

// A line with `before`, then a name, then `after`. The hint has {} for the name.
struct KnownError {
    std::string_view before;
    std::string_view after;
    const char* hint;
};

constexpr const char* microsoft_only =
    "Functions that end in _s, such as scanf_s, belong to Microsoft's compiler, and most judges "
    "lack them too. Use scanf, printf and freopen.";
constexpr const char* missing_include =
    "Some compilers bring in more headers than are asked for, and this one does not. Add "
    "#include <{}>.";
constexpr const char* missing_header =
    "The header {} is neither installed nor beside the source. Copy it there, or name its folder "
    "with --compile-flags \"-I FOLDER\". If it is Visual Studio's, remove that line.";
constexpr const char* not_utf8 = "The source is not in UTF-8. Save it as UTF-8.";
constexpr const char* needs_java_25 = "A main method without a class needs Java 25 or later.";

// The first that matches counts.
constexpr std::array<KnownError, 16> known_errors = {{
    {"scanf_s", "", microsoft_only},
    {"printf_s", "", microsoft_only},
    {"open_s", "", microsoft_only},
    {"fatal error: ", ": No such file", missing_header},
    {"fatal error: '", "' file not found", missing_header},
    {"|+#include <", ">", missing_include},  // gcc's fix-it, which has no quotes to vary
    {"was not declared in this scope", "",
     "If that name is from the standard library, its #include is missing: some compilers bring "
     "in more headers than are asked for. With g++, #include <bits/stdc++.h> has them all."},
    {"No module named '", "'",
     "The Python module {} is neither installed nor beside the source. Most judges have only "
     "the standard library; if the module is not used, remove its import."},
    {"Cannot find module '", "'",
     "The Node.js module {} is not built in, and most judges have no others."},
    {"class, interface, enum, or record expected", "",
     "Some code stands outside every class. Look for one brace too many; a main method without a "
     "class needs Java 25 or later."},
    {"missing encoding declaration", "", not_utf8},
    {"codec can't decode", "", not_utf8},
    {"unmappable character", "", not_utf8},
    {"did not contain valid UTF-8", "", not_utf8},
    {"unnamed classes are a preview", "", needs_java_25},
    {"implicitly declared classes are", "", needs_java_25},
}};

}  // namespace

std::optional<std::string> hint_in(std::string_view errors) {
    const std::vector<std::string_view> lines = lines_of(errors);
    for (const auto& [before, after, hint] : known_errors) {
        for (const std::string_view line : lines) {
            const std::size_t at = line.find(before);
            if (at == std::string_view::npos) continue;
            const std::string_view rest = line.substr(at + before.size());
            if (const std::size_t end = rest.find(after); end != std::string_view::npos) {
                return fmt::format(fmt::runtime(hint), printable(rest.substr(0, end)));
            }
        }
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
