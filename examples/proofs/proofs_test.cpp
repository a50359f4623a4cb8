// ./proofs prove Right.Round Right.Exp
// ./proofs prove Right.Search --up-to 2
//
// The same for the suite `Planted` gives a counterexample each.

#include "quick.hpp"

#include <lockstep/property.hpp>

#include <cctype>

using namespace lockstep;

namespace {

float plain_round(float x) { return std::round(x); }

double plain_exp(float x) { return std::exp(double{x}); }

std::size_t plain_find(const std::vector<std::uint8_t>& bytes, std::uint8_t wanted) {
    std::size_t at = 0;
    while (at < bytes.size() && std::tolower(bytes[at]) != std::tolower(wanted)) ++at;
    return at;
}

}  // namespace

LOCKSTEP_AGREE(Right, Round, plain_round, quick::round<false>);
LOCKSTEP_AGREE(Planted, Round, plain_round, quick::round<true>);

LOCKSTEP_AGREE(Right, Exp, plain_exp, quick::exp<false>, Tolerance{.ulps = 0.6});
LOCKSTEP_AGREE(Planted, Exp, plain_exp, quick::exp<true>, Tolerance{.ulps = 0.6});

LOCKSTEP_AGREE(Right, Search, plain_find, quick::find<false>);
LOCKSTEP_AGREE(Planted, Search, plain_find, quick::find<true>);
