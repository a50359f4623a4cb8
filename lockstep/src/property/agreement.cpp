#include <lockstep/body.hpp>
#include <lockstep/detail/copies.hpp>
#include <lockstep/fault.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>

namespace lockstep::detail {
namespace {

// Each text continues its side's name.
void report_sides(std::string cause, const std::string& where, const std::string& expected,
                  const std::string& actual) {
    const auto& names = CaseReport::current->side_names;
    const std::size_t width = std::max(names[0].size(), names[1].size());
    report_failure(checks::answer, std::move(cause),
                   fmt::format("differs from {0}{1}:\n{0:{5}} {2}\n{3:{5}} {4}", names[0], where,
                               expected, names[1], actual, width));
}

}  // namespace

Thrown thrown_now() {
    try {
        throw;
    } catch (const Rejection&) {
        throw;
    } catch (const FailedAllocation&) {
        return {"std::bad_alloc", failure_from_exception().message};
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::system_error& error) {
        const Failure failure = failure_from_exception();
        const std::string code =
            fmt::format("{}:{}", error.code().category().name(), error.code().value());
        return {failure.cause, failure.message + " with the code " + code, code};
    } catch (...) {
        const Failure failure = failure_from_exception();
        return {failure.cause, failure.message};
    }
}

double* error_of_case() { return &CaseReport::current->error; }

bool wants_sample(std::size_t size) {
    return CaseReport::current->sample_size.value_or(size) == size;
}

void begin_arguments() { enter({.role = Role::generator}); }

void begin_side(bool fast) {
    if (fast) audit();
    for (auto& [name, calls] : CaseReport::current->faults) calls.count = 0;
    enter({fast ? oracle_id + 1 : oracle_id});
}

void compare_thrown(const Thrown& expected, const Thrown& actual, const std::string& result) {
    if (expected.type == actual.type && expected.code == actual.code) {
        CaseReport::current->both_threw = true;
        return label("both threw " + expected.type);
    }
    const auto text = [&](const Thrown& it) {
        return it.type.empty() ? "gave " + result : it.what;
    };
    report_sides(actual.type.empty() ? "no exception" : actual.type, "", text(expected),
                 text(actual));
}

std::shared_ptr<void> Copies::copy_of(const void* original) const {
    for (const auto& [address, copy] : std::span(made_).subspan(others_)) {
        if (original != nullptr && copy && (address == original || copy.get() == original))
            return copy;
    }
    return nullptr;
}

void Copies::require_own(const void* object, const std::type_info& type) {
    const auto others = std::span(made_).first(others_);
    if (object != nullptr &&
        std::ranges::any_of(others, [&](auto& it) { return it.first == object; })) {
        throw std::invalid_argument("both functions would get the same " + type_name(type.name()) +
                                    "; make its object anew in gen::from, or make that const");
    }
    made_.emplace_back(object, nullptr);
}

[[gnu::no_sanitize_address]] std::string bytes_at(const void* address, std::size_t size) {
    std::string text = " to the bytes";
    for (std::size_t i = 0; i < size; ++i)
        text += fmt::format(" {:02x}", +static_cast<const volatile unsigned char*>(address)[i]);
    return text;
}

void report_difference(std::size_t argument, const std::string& expected,
                       const std::string& actual) {
    const std::string verb = argument == 0 ? "gave " : "left ";
    report_sides("", argument == 0 ? "" : fmt::format(" in argument {}", argument), verb + expected,
                 verb + actual);
}

}  // namespace lockstep::detail
