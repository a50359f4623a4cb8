#pragma once

#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/example.hpp>
#include <lockstep/detail/framework.hpp>
#include <lockstep/detail/subject.hpp>

#include "lockstep/src/property/repeats.hpp"
#include "lockstep/src/search/test_run.hpp"

namespace lockstep::detail {

// The error under a tolerance is a target with this name.
inline constexpr const char* error_target = "the error";

// A body is its own reference, and an agreement has two sides. A case is only the means to draw:
// its values exist while it runs.
class Property final : public Subject {
public:
    explicit Property(const Declaration& declaration, Registration registration = {},
                      OwnSettings settings = {});

    void pin(std::string_view token);
    void add_example(Example example);
    void add_path(std::vector<std::string> StartPaths::* kind, const std::string& path);
    void set_command(std::string command) { info_.command = std::move(command); }
    // As its test runs.
    TestRun test_run(std::uint64_t repeat) const;
    void forget_repeats() const { repeats_ = {}; }

    const SubjectInfo& info() const override { return info_; }
    void set_up() const override;
    void host(const std::function<void()>& work) const override;
    std::optional<Failure> late_failure() const override;
    Workload workload(std::size_t index) const override;
    Case parse(Reader& reader) const override;
    Result run(const Case& input, const CheckPlan& plan, Tally* tally) const override;
    Input describe(const Case& input) const override;
    std::string fingerprint(const Case& input) const override;
    bool takes_files() const override;
    std::optional<std::string> file_of(const Case& input) const override;

private:
    struct Manner {
        Extent extent;
        bool shows = false;
        bool skips_repeats = false;
        std::optional<std::size_t> sample_size{};
    };

    Claim& claim() const;
    Result run_once(const Case& input, const CheckPlan& plan, Tally* tally) const;
    Result run_claim(const Case& input, const Manner& manner, Tally* tally = nullptr) const;
    Result sweep(const Box& box) const;
    template <class Work>
    std::optional<Failure> attempt(const Work& work) const;
    Result run_stored(const Choices& stored, Extent extent) const;
    Result run_given(const Given& given, const Manner& manner) const;
    Input describe_given(Given given) const;
    const Example* example_for(const Given& given) const;
    std::optional<std::size_t> file_index() const;

    std::function<Claim*()> make_;
    Registration registration_;
    OwnSettings settings_;
    mutable bool is_hosted_ = false;
    SubjectInfo info_;
    std::filesystem::path source_folder_;
    std::vector<Example> examples_;
    mutable std::optional<std::size_t> file_index_;
    mutable bool draws_late_ = false;  // in the latest case, after its arguments
    std::vector<std::string> sides_;
    mutable std::vector<std::string> parameters_;
    mutable std::unique_ptr<Claim> claim_;
    mutable Repeats repeats_;
    mutable std::size_t slow_size_ = SIZE_MAX;  // a benchmark goes no further
};

// "drawn", and then one for each size.
std::vector<std::string> workload_names(bool has_sizes);

// Whether this process was started again for another property's sake.
bool is_for_another(const std::string& name);
// Or to run one case, for a death test.
bool has_case_handed_on();

// Its pins, and then generated cases. Throws Breakdown or InputError.
TestReport test_property(const Property& property, std::uint64_t repeat);

}  // namespace lockstep::detail
