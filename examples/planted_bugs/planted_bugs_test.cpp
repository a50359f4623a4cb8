#include "planted_bugs.hpp"

#include <lockstep/property.hpp>

#include <deque>

using namespace lockstep;

LOCKSTEP_PROPERTY(Codec, RoundTrips, (const std::string& bytes)) {
    EXPECT_EQ(decode(encode(bytes)), bytes);
}

LOCKSTEP_AGREE(Bits, Popcount, count_one_by_one, count_in_parallel);

LOCKSTEP_PROPERTY(Ring, MatchesDeque, ()) {
    std::deque<int> model;
    Ring ring(4);
    const auto push = [&](int x) {
        model.push_back(x);
        ring.push(x);
    };
    const auto pop = [&] {
        EXPECT_EQ(ring.pop(), model.front());
        model.pop_front();
    };
    run_operations({operation("push", push).when([&] { return model.size() < 4; }),
                    operation("pop", pop).when([&] { return !model.empty(); })},
                   [&] { EXPECT_EQ(ring.size(), model.size()); });
}
