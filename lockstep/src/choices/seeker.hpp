#pragma once

#include <lockstep/detail/case.hpp>
#include <lockstep/detail/example.hpp>

#include <optional>

namespace lockstep::detail {

// Draws one value, and calls offer_value().
using Offer = std::function<void()>;

void receive(const Offer& offer, const std::function<void(const void*)>& use);

// Runs a domain backwards by running it forwards. Its spans are matched by type with the parts of
// the value, and each draw takes what its part says. Where that says nothing, as of one_of(), each
// option is tried until the value is right. So no domain needs an inverse of its own.
class Seeker {
public:
    explicit Seeker(const ValueParts& parts);

    // For the innermost span. If it is true, the draws up to that span's end are dictated.
    bool seek(const Offer& offer);
    bool has_part() const { return frames_.back().is_own; }
    void give_up() { picks_left_ = 0; }

    // Every choice goes through this.
    Int take(Int own, Int low, Int high);
    void open_span(const void* label);
    void close_span();

    // The next number of the value.
    std::optional<Int> number();
    double real();
    // Unless that is surely its own, it tries the others too. Throws Rejection.
    Int pick(std::optional<Int> wanted, Int low, Int high);
    std::size_t alternative(std::size_t count);
    bool branch();
    // Unless it is sure, it tries the others too.
    std::size_t length(std::size_t fewest, std::size_t most, bool is_sure);

    // For a domain of strings that knows its own choices better.
    std::optional<std::string_view> text() const;
    void dictate(const Values& values);

private:
    struct Frame {
        std::size_t part;
        bool is_own;              // or else it is that of the span around it
        std::size_t lengths = 0;  // that it has drawn without a list
    };
    // Counts through the options of one span's guesses, the last fastest.
    struct Guesses {
        std::vector<std::pair<Int, Int>> ranks;  // each with the highest that there is
        std::size_t next = 0;

        bool advance();
    };

    const ValuePart& part() const { return parts_[frames_.back().part]; }
    const ValuePart* next_number();
    Int guess(Int first, Int low, Int high);

    const ValueParts& parts_;
    std::vector<Frame> frames_ = {{0, true}};
    std::size_t next_part_ = 1;
    Values values_;
    std::size_t taken_ = 0;
    std::size_t dictated_depth_ = 0;
    Guesses* guesses_ = nullptr;
    std::int64_t picks_left_;
};

// Null unless a given value is being sought, or drawn.
extern Seeker* seeker;

// Has the case in hand make the choices that give the value. False, with none made, if it finds
// none. `use` gets what they give.
bool draw_given(
    const ValueParts& parts, const Offer& offer,
    const std::function<void(const void*)>& use = [](const void*) {});

}  // namespace lockstep::detail
