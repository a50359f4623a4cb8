#include "lockstep/src/choices/record.hpp"

namespace lockstep::detail {
namespace {

Values::const_iterator place_in(const Values& values, std::size_t position) {
    return values.begin() + static_cast<std::ptrdiff_t>(std::min(position, values.size()));
}

}  // namespace

Values slice(const Values& values, std::size_t begin, std::size_t end) {
    return {place_in(values, begin), place_in(values, std::max(begin, end))};
}

Values replaced(Values values, std::size_t begin, std::size_t end, const Values& with) {
    const auto gap = values.erase(place_in(values, begin), place_in(values, std::max(begin, end)));
    values.insert(gap, with.begin(), with.end());
    return values;
}

}  // namespace lockstep::detail
