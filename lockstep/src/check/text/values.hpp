#pragma once

#include "lockstep/src/check/text/document.hpp"
#include "lockstep/src/choices/record.hpp"

namespace lockstep::detail::text_edits {

// An input's numbers and characters as choices, so that the passes which lower choices lower them.
class TextValues {
public:
    // Most numbers must be positive, so unless `reaches_zero` the simplest of those is 1.
    TextValues(const Document& document, bool reaches_zero);

    const Record& record() const { return record_; }
    std::string text(const Values& values) const;

private:
    enum class Kind : std::uint8_t { whole, decimal, word };

    void add(Int value, Int low, Int high);

    const Document& document_;
    std::vector<Kind> kinds_;  // of the tokens
    std::string alphabet_;     // the input's own, the simplest first
    Record record_;
};

}  // namespace lockstep::detail::text_edits
