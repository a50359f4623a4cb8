#pragma once

#include <lockstep/detail/case.hpp>
#include <lockstep/detail/subject_info.hpp>
#include <lockstep/detail/verdict.hpp>
#include <lockstep/reader.hpp>
#include <lockstep/shrink.hpp>

namespace lockstep::detail {

// A benchmark's cases, already built.
struct Workload {
    std::uint64_t items = 0;                // in one pass
    std::function<void(EngineId)> play;     // one pass over every case
    std::function<bool(EngineId)> correct;  // whether every answer is the oracle's
    bool is_optional = false;               // it is no fault if it has no item
};

// What is tested: a property, a simulation, or the problem that an outside program solves. Nearly
// every member runs a user's code, and so belongs in an executor. Workers are processes, so none
// need be thread-safe.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    virtual const SubjectInfo& info() const = 0;
    // What has to be done once, in the process that starts the workers. It may be called again.
    virtual void set_up() const {}
    // Makes the shared data of generators and coverage, so that workers inherit it.
    virtual void prepare() const {}
    // Calls `work`, which runs cases, inside whatever those need of a test framework.
    virtual void host(const std::function<void()>& work) const { work(); }
    // One that came after its case had ended.
    virtual std::optional<Failure> late_failure() const { return std::nullopt; }
    virtual std::size_t coverage_points() const { return 0; }
    virtual Workload workload(std::size_t /*index*/) const { return {}; }

    virtual Case parse(Reader& reader) const = 0;
    // From Seeded, Choices or Bytes. A subject that draws as it runs leaves them as they are.
    virtual Case build(const Case& drawn) const { return drawn; }

    // The rest take what those two give.
    // Adds the case's steps, features, coverage, labels and digest to `tally`, if there is one.
    virtual Result run(const Case& input, const CheckPlan& plan, Tally* tally) const = 0;
    // The source of the result is no Built.
    virtual Input describe(const Case& input) const = 0;
    virtual bool same(const Case& one, const Case& other) const {
        return describe(one).text == describe(other).text;
    }
    // Whether a file can be one of its arguments, and that argument's bytes.
    virtual bool takes_files() const { return false; }
    virtual std::optional<std::string> file_of(const Case& /*input*/) const { return std::nullopt; }
    // It changes if the seed comes to mean another case.
    virtual std::string fingerprint(const Case& input) const { return describe(input).text; }
    virtual Candidates<Case> simpler(std::size_t /*shrinker*/, const Case& /*input*/) const {
        return {};
    }
};

using Subjects = std::vector<const Subject*>;

}  // namespace lockstep::detail
