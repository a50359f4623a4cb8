#include <lockstep/for_all.hpp>

#include <gtest/gtest.h>

int header_size(std::uint32_t tag);

TEST(Header, HasASize) {
    lockstep::for_all([](std::uint32_t tag) { EXPECT_GT(header_size(tag), 0); });
}
