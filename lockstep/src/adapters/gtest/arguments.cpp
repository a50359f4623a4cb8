#include <lockstep/detail/arguments.hpp>

#include "lockstep/src/execute/memory_checks.hpp"

#include <stdexcept>

namespace lockstep::detail {

bool has_address_sanitizer() { return sanitizer_overhead() > 0; }

void refuse_argument(const std::string& value, const std::string& type) {
    throw std::invalid_argument("a domain gave " + value + ", which does not fit a " + type);
}

}  // namespace lockstep::detail
