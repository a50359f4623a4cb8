#include "lockstep/src/adapters/gtest/register_test.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/property/property.hpp"
#include "lockstep/src/support/text.hpp"

#include <gtest/gtest-spi.h>

namespace lockstep::detail {
namespace {

// While it exists, assertions go to the case in hand and not to the running test.
class Redirection : testing::ScopedFakeTestPartResultReporter {
public:
    Redirection() : ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr) {}

private:
    void ReportTestPartResult(const testing::TestPartResult& result) override {
        const NotUnderTest ours;
        const char* const file = result.file_name();
        const std::string place = source_place(file == nullptr ? "?" : file, result.line_number());
        if (result.failed()) CaseReport::current->fail_assertion(place, result.message());
        if (result.skipped()) CaseReport::current->skip(place, result.message());
    }
};

}  // namespace

void intercept_gtest(Claim& claim, Extent extent) {
    const Redirection redirection;
    claim.run(extent);
}

Property& add_property(const Declaration& declaration) {
    Property& property = register_property(declaration, intercept_gtest);
    register_test(declaration.suite, declaration.name, declaration.file, declaration.line,
                  [&property](std::uint64_t repeat) { return test_property(property, repeat); });
    return property;
}

}  // namespace lockstep::detail
