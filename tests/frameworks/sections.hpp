#pragma once

// What Catch2 and doctest have in common. PART is a section or a subcase.

TEST_CASE("Odd, [name") {
    PART("good") {
        for_all([](bool) { CHECK_THROWS(throw 1); });
    }
    PART("bad") {
        for_all([](const Secret& secret) {
            INFO("some context");
            CAPTURE(secret.number);
            CHECK(secret.number < limit);
        });
    }
}

TEST_CASE("FollowsItsParts") {
    int most = 0;
    PART("good") { most = 2'000'000'000; }
    PART("bad") { most = limit; }
    for_all([&](int x) { CHECK(x < most); }, large);
}

TEST_CASE("Complains") {
    for_all([](int x) {
        if (x >= limit) FAIL_CHECK("too large");
    });
}

TEST_CASE("NestsAPart") {
    for_all([](int) {
        PART("inner") {}
    });
}
