#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/sweep.hpp>
#include <lockstep/detail/tolerance.hpp>

#include <atomic>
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

// Of the case in hand. Any thread may add to it.
extern std::atomic<int> failures_so_far;

// Call it once the arguments are drawn. False if there is no need to go on with the case.
bool wants_rest_of_case();

// A benchmark's cases.
struct Samples {
    std::size_t count = 0;
    std::function<void(bool fast)> play{};  // calls one side on each
};

// A property's body, or an agreement, with its types erased.
class Claim {
public:
    using ParameterTypes = Types<>;  // an agreement has its own

    Claim() = default;
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    virtual ~Claim() = default;

    // Draws from the case in hand.
    virtual void run(Extent extent) = 0;

    // Whether it has a loop for a Box.
    virtual bool can_sweep() const = 0;
    // Only an agreement counts its failures. An assertion is reported as in any case.
    virtual Swept sweep(const Box& box) = 0;

    virtual std::vector<std::string> argument_types() const = 0;

    // The rest is for agreements.
    virtual const Tolerance* tolerance() const { return nullptr; }
    // Those that have been kept since the last call.
    virtual Samples take_samples() { return {}; }
};

template <class Arguments, class Body, class... Parameters>
class BodyClaim final : public Claim {
    using Loops = Sweeper<typename Arguments::Chosen, Types<Owned<Parameters>...>>;

public:
    BodyClaim(Arguments arguments, Body body) : arguments_(std::move(arguments)), body_(body) {}

    void run(Extent extent) override {
        auto values = arguments_.draw();
        if (wants_rest_of_case() && extent != Extent::arguments)
            Arguments::call(body_, std::move(values));
    }

    std::vector<std::string> argument_types() const override {
        return {type_name_of<Owned<Parameters>>()...};
    }

    bool can_sweep() const override { return Loops::can_sweep && arguments_.is_plain(); }

    Swept sweep([[maybe_unused]] const Box& box) override {
        if constexpr (Loops::can_sweep) {
            Loops::sum(box, [body = body_](const BoxPoint&, Owned<Parameters>... values) {
                if (failures_so_far == 0) body(static_cast<Parameters&&>(values)...);
                return 0U;
            });
        }
        return {};
    }

private:
    Arguments arguments_;
    Body body_;
};

template <class Body, class... Parameters, class... Domains>
Claim* claim_of(Body body, Types<Parameters...> /*types*/, const Domains&... domains) {
    if constexpr (domains_fit<Types<Parameters...>, Domains...>()) {
        using Arguments = ArgumentDomains<Types<Parameters...>, typename Domains::Value...>;
        return new BodyClaim<Arguments, Body, Parameters...>(Arguments(domains...), body);
    } else {
        return nullptr;
    }
}

template <class... Parameters, class... Domains>
Claim* claim_that(void (*body)(Parameters...), const Domains&... domains) {
    return claim_of(body, Types<Parameters...>(), domains...);
}

struct Declaration {
    const char* suite;  // null for a call in a test
    const char* name;
    const char* file;
    int line;
    bool is_agreement;
    const char* text;  // of the parameters, or of an agreement's functions and options
    // The caller owns the result. It is not called until a case runs, as domains may read globals.
    std::function<Claim*()> make;
    bool has_tolerance = false;
    bool has_sizes = false;  // an argument has a size()
};

class Property;

bool add_regression(Property& property, const char* token);

}  // namespace lockstep::detail
