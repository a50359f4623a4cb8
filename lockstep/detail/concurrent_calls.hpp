#pragma once

#include <lockstep/detail/agreement.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

// The calls of run_concurrently, and its model, with their types erased.

namespace lockstep::detail {

class AnyModel {
public:
    AnyModel() = default;
    AnyModel(const AnyModel&) = delete;
    AnyModel& operator=(const AnyModel&) = delete;
    virtual ~AnyModel() = default;

    virtual std::unique_ptr<AnyModel> copy() const = 0;
    // False if that cannot be told.
    virtual bool is_same(const AnyModel& other) const = 0;
};

template <class Model>
struct ModelOf final : AnyModel {
    static_assert(std::copy_constructible<Model>,
                  "A model is copied, to try each order of the calls");

    explicit ModelOf(Model given) : value(std::move(given)) {}

    std::unique_ptr<AnyModel> copy() const override { return std::make_unique<ModelOf>(value); }
    bool is_same(const AnyModel& other) const override {
        return same_value<false>(value, static_cast<const ModelOf&>(other).value);
    }

    Model value;
};

// One call, with its arguments.
class DrawnCall {
public:
    DrawnCall() = default;
    DrawnCall(const DrawnCall&) = delete;
    DrawnCall& operator=(const DrawnCall&) = delete;
    virtual ~DrawnCall() = default;

    virtual void perform() = 0;
    // Makes it on the model, and says whether that ends as perform() did.
    virtual bool fits(AnyModel& model) = 0;
    // Empty if it returns nothing.
    virtual std::string result_text() const = 0;

    Thrown thrown;
};

struct CallDrawer {
    std::string name;
    std::function<std::unique_ptr<DrawnCall>()> draw;
};

template <class Real, class Modelled, class Arguments>
struct CallOf {
    std::string name;
    Real real;
    Modelled modelled;
    Arguments arguments;
};

template <class Model, class Call, class Values>
class DrawnCallOf final : public DrawnCall {
    static_assert(std::copy_constructible<Values>, "A call's arguments are copied for the model");
    using Result = decltype(result_of(std::declval<Call&>().real, std::declval<Values&>()));

public:
    DrawnCallOf(Call& call, Values values) : call_(call), values_(std::move(values)) {}

    void perform() override {
        Values own = values_;
        try {
            result_.emplace(result_of(call_.real, own));
        } catch (const std::exception&) {
            thrown = thrown_now();
        }
    }

    bool fits(AnyModel& model) override {
        auto own =
            std::tuple_cat(std::tie(static_cast<ModelOf<Model>&>(model).value), Values(values_));
        try {
            [[maybe_unused]] const auto expected = result_of<false>(call_.modelled, own);
            static_assert(
                std::same_as<Result, NoResult> == std::same_as<decltype(expected), const NoResult>,
                "Of a call and its model, one returns a result and the other nothing");
            return result_ && same_value(expected, *result_);
        } catch (const std::exception&) {
            return thrown_now().type == thrown.type;
        }
    }

    std::string result_text() const override {
        return !result_ || std::same_as<Result, NoResult> ? "" : detail::show(*result_);
    }

private:
    Call& call_;
    Values values_;
    std::optional<Result> result_;
};

template <class Model>
struct CallOn : CallDrawer {
    template <class Real, class Modelled, class Arguments>
    CallOn(CallOf<Real, Modelled, Arguments> call)  // NOLINT(google-explicit-constructor)
        : CallDrawer{call.name, [call]() mutable -> std::unique_ptr<DrawnCall> {
                         using Drawn =
                             DrawnCallOf<Model, decltype(call), typename Arguments::Values>;
                         return std::make_unique<Drawn>(call, call.arguments.draw());
                     }} {}
};

}  // namespace lockstep::detail
