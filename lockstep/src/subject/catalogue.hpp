#pragma once

#include <lockstep/detail/subject.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finds subjects and engines by the names that users type. Failures are InputErrors that list
// choices.

namespace lockstep::detail {

// A program's subjects are all of one kind.
Words words_for(const Subjects& subjects);

const Subject* subject_named(const Subjects& subjects, std::string_view name);
const Subject& require_subject(const Subjects& subjects, std::string_view name);

// By name or alias, available or not.
std::optional<EngineId> engine_named(const SubjectInfo& info, std::string_view name);
// Without a name, the default. The engine is available.
EngineId require_engine(const SubjectInfo& info, const std::optional<std::string>& name);

// Those that this CPU can run.
std::vector<EngineId> engines_of_kind(const SubjectInfo& info, EngineKind kind);
// Every name that --engine takes here, other than the mutants'.
std::vector<std::string> engine_names(const SubjectInfo& info);
// Without its prefix.
std::string mutant_name(const EngineInfo& mutant);

// False only if a worker's memory was overwritten.
bool has_actor(const SubjectInfo& info, Actor actor);

// An engine's own name, or `the generator "soup"`.
std::string actor_name(const SubjectInfo& info, Actor actor);

void prepare_engine(const SubjectInfo& info, EngineId engine);

struct Selected {
    const Subject* subject;
    std::vector<EngineId> engines;  // to compare with its oracle
};

// Without names: every subject, or every one that has the engine.
// Without an engine: every real one that this CPU can run.
std::vector<Selected> select(const Subjects& subjects, const std::vector<std::string>& names,
                             const std::optional<std::string>& engine);

}  // namespace lockstep::detail
