#include "lockstep/src/subject/catalogue.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

Words words_for(const Subjects& subjects) {
    return subjects.empty() ? game_words : subjects.front()->info().words;
}

const Subject* subject_named(const Subjects& subjects, std::string_view name) {
    const auto found = std::ranges::find(subjects, name, [](auto* it) { return it->info().name; });
    return found == subjects.end() ? nullptr : *found;
}

const Subject& require_subject(const Subjects& subjects, std::string_view name) {
    if (const Subject* const subject = subject_named(subjects, name)) return *subject;
    const auto names = mapped(subjects, [](auto* it) { return it->info().name; });
    const Words words = words_for(subjects);
    throw InputError(fmt::format("there is no {} {}; the {} are {}", words.subject, excerpt(name),
                                 words.subjects, joined(names)));
}

std::optional<EngineId> engine_named(const SubjectInfo& info, std::string_view name) {
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        const EngineInfo& engine = info.engines[id];
        const bool by_alias =
            !name.empty() && engine.options.available && engine.options.alias == name;
        if (engine.name == name || by_alias) return id;
    }
    return std::nullopt;
}

EngineId require_engine(const SubjectInfo& info, const std::optional<std::string>& name) {
    const auto real = engines_of_kind(info, EngineKind::real);
    const auto id = name ? engine_named(info, *name) : real.empty() ? oracle_id : real.front();
    if (!id) {
        throw InputError(
            fmt::format("{} has no engine {}; it has {}, and the mutant:NAME that `list` shows",
                        info.name, excerpt(*name), joined(engine_names(info))));
    }
    if (!info.engines[*id].options.available) {
        throw InputError(fmt::format("this CPU cannot run {}", info.engines[*id].name));
    }
    return *id;
}

std::vector<EngineId> engines_of_kind(const SubjectInfo& info, EngineKind kind) {
    std::vector<EngineId> ids;
    for (EngineId id = 0; id < info.engines.size(); ++id) {
        if (info.engines[id].kind == kind && info.engines[id].options.available) ids.push_back(id);
    }
    return ids;
}

std::vector<std::string> engine_names(const SubjectInfo& info) {
    std::vector<std::string> names = {info.engines[oracle_id].name};
    for (const EngineId id : engines_of_kind(info, EngineKind::real)) {
        const std::string& alias = info.engines[id].options.alias;
        if (!alias.empty() && engine_named(info, alias) == id) names.push_back(alias);
        names.push_back(info.engines[id].name);
    }
    return names;
}

std::string mutant_name(const EngineInfo& mutant) {
    return mutant.name.substr(std::string_view(mutant_prefix).size());
}

bool has_actor(const SubjectInfo& info, Actor actor) {
    if (actor.engine >= info.engines.size()) return false;
    switch (actor.role) {
        case Role::generator: return actor.index < info.generators.size();
        case Role::invariant: return actor.index < info.invariants.size();
        case Role::relation: return actor.index < info.relations.size();
        default: return true;
    }
}

std::string actor_name(const SubjectInfo& info, Actor actor) {
    const auto named = [](const char* role, const std::string& name) {
        return fmt::format("the {} {}", role, excerpt(name, 80));
    };
    switch (actor.role) {
        case Role::engine: return info.engines.at(actor.engine).name;
        case Role::program: return "program";
        case Role::framework: return "Lockstep";
        case Role::preparation: return "the preparation";
        case Role::generator: return named("generator", info.generators.at(actor.index).name);
        case Role::family: return "the family";
        case Role::decoder: return "the decoder";
        case Role::parser: return "the parser";
        case Role::printer: return "the printer";
        case Role::shrinker: return fmt::format("shrinker {}", actor.index + 1);
        case Role::invariant: return named("invariant", info.invariants.at(actor.index));
        case Role::drawing: return "describe or draw";
        case Role::relation: return named("relation", info.relations.at(actor.index));
        case Role::counter: return "a target, or the count of features, traits or coverage";
        case Role::rules: break;
    }
    return "a member of the rules";
}

void prepare_engine(const SubjectInfo& info, EngineId engine) {
    if (const auto& prepare = info.engines[engine].options.prepare) prepare();
}

std::vector<Selected> select(const Subjects& subjects, const std::vector<std::string>& names,
                             const std::optional<std::string>& engine) {
    for (const std::string& name : names) require_subject(subjects, name);
    std::vector<Selected> selected;
    for (const Subject* const subject : subjects) {
        const SubjectInfo& info = subject->info();
        const bool wanted = names.empty()
                                ? !info.is_disabled && (!engine || engine_named(info, *engine))
                                : std::ranges::count(names, info.name) != 0;
        if (!wanted) continue;
        Selected chosen{subject, engine ? std::vector{require_engine(info, engine)}
                                        : engines_of_kind(info, EngineKind::real)};
        std::erase(chosen.engines, oracle_id);  // it plays in any case
        selected.push_back(std::move(chosen));
    }
    if (selected.empty() && !engine) throw InputError("this program has nothing to test");
    if (selected.empty()) {
        throw InputError(fmt::format("no {} has an engine {}; `list` shows them all",
                                     words_for(subjects).subject, excerpt(engine.value_or(""))));
    }
    return selected;
}

}  // namespace lockstep::detail
