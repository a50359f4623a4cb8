#pragma once

#include <lockstep/detail/arguments.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// What the macros of property.hpp make, and where they register it.

namespace lockstep::detail {

// How much of a case to run.
enum class Extent : std::uint8_t {
    arguments,
    reference,  // of an agreement
    whole,
    sample,  // the whole, and the arguments are kept for a benchmark
};

// A property's body, or an agreement, with its types erased.
class Claim {
public:
    Claim() = default;
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    virtual ~Claim() = default;

    // Draws from the case in hand.
    virtual void run(Extent extent) = 0;

    // The rest is for agreements.
    virtual std::vector<std::string> argument_types() const { return {}; }
    // Calls one side on each sample, and says how many there are.
    virtual std::size_t play_samples(bool /*fast*/) { return 0; }
};

template <class Arguments, class Body>
class BodyClaim final : public Claim {
public:
    BodyClaim(Arguments arguments, Body body) : arguments_(std::move(arguments)), body_(body) {}

    void run(Extent extent) override {
        auto values = arguments_.draw();
        if (extent != Extent::arguments) Arguments::call(body_, std::move(values));
    }

private:
    Arguments arguments_;
    Body body_;
};

template <class... Parameters, class... Given>
Claim* claim_that(void (*body)(Parameters...), gen::Domain<Given>... domains) {
    return new BodyClaim(ArgumentDomains<Types<Parameters...>, Given...>(std::move(domains)...),
                         body);
}

// Only for its message.
template <class Body, class... Given>
    requires(!(IsDomain<Given> && ...))
Claim* claim_that(Body /*body*/, Given... /*domains*/) {
    static_assert(sizeof(Body) == 0,
                  "Only domains may follow a property's parameters. Write gen::just(value) for a "
                  "value, or gen::from_rapidcheck(generator) for an rc::Gen");
    return nullptr;
}

struct Declaration {
    const char* suite;
    const char* name;
    const char* file;
    int line;
    bool is_agreement;
    const char* text;  // of the parameters, or of an agreement's functions and options
    // The caller owns the result. It is not called until a case runs, as domains may read globals.
    Claim* (*make)();
};

class Property;

// A test framework's adapter defines this, and adds a test for it.
Property& add_property(const Declaration& declaration);
bool add_regression(Property& property, const char* token);

}  // namespace lockstep::detail
