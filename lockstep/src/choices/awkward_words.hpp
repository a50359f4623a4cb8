#pragma once

#include <array>
#include <string_view>

namespace lockstep::detail {

// Texts that code often treats apart, or forgets to. Each is valid UTF-8. With no more than 120, a
// run of a thousand cases tries them all.
// clang-format off
inline constexpr auto awkward_words = std::to_array<std::string_view>({
    // Keywords.
    "null", "NaN", "true", "false", "NULL", "nil", "None", "undefined", "nan", "inf", "-inf",
    "Infinity", "-Infinity", "True", "FALSE", "no", "on", "__proto__",
    // Numbers in odd spellings, and at the limits of their types.
    "0", "-0", "+1", "007", "00", "-1", "0x10", "0b1", "1e3", "1E+2", "1e999", "1e-999", ".5", "5.",
    "-", "-0.0", "1.50", "1,000", "1_000", " 1", "1 ", "256", "65536", "2147483648", "-2147483649",
    "4294967296", "9007199254740993", "9223372036854775808", "-9223372036854775808",
    "18446744073709551616", "\u0661\u0662", "\uff11",
    // White space and line ends.
    " ", "  ", "\t", "\r\n", "\n\n", "a\r", "\u00a0", "\u0085", "\u2028", "\u3000",
    // A byte order mark, and other characters that are not seen.
    "\ufeff", "\ufeffa", "a\u200bb", "\u00ad", "\ufffd", "\uffff", "\U0010ffff", "\x1b[0m",
    std::string_view("a\0b", 3),
    // Combining marks, joined pictures, and text that runs from the right.
    "e\u0301", "\u00e9", "\u0301", "a\u0300\u0316\u0301", "\u1112\u1161\u11ab", "\U0001f600",
    "\U0001f469\u200d\U0001f52c", "\u05e9\u05dc\u05d5\u05dd", "\u202eab\u202c",
    // Letters whose other case has another length.
    "\u00df", "\u0130", "\u0131", "\ufb03", "\u023a", "\u212a", "\u03a3\u03c2",
    // Paths.
    ".", "..", "../", "/", "//", "a/./b", "C:\\", "--",
    // Quotes, escapes and markup.
    "\"\"", "''", "\\", "\\\"", "\\u0000", "\\ud800", "%s", "%n", "%00", "%", "{}", "[]", "${a}",
    "&amp;", "&#0;", "<a>", "]]>", "<!--", "*/",
    // Dates.
    "2000-02-29", "23:59:60",
});
// clang-format on
static_assert(awkward_words.size() <= 120);

}  // namespace lockstep::detail
