// Compiles the part of fmt that Lockstep calls into the program itself: see
// cmake/quick_start.cmake. Distributions ship fmt only as a shared library, and header-only fmt
// adds seconds to every file.

#include <fmt/format.h>

namespace {

using Formatter = std::string (*)(fmt::string_view, fmt::format_args);
[[gnu::used]] const Formatter kept = fmt::vformat;

}  // namespace
