#include "lockstep/src/campaign/stored_corpus.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"
#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

namespace lockstep::detail {
namespace {

Json cases_json(const std::vector<StoredCorpus::Case>& cases) {
    return mapped(cases, [](auto& it) {
        return Json{forms::bytes.write(it.generator), it.ordinal, it.choices};
    });
}

std::vector<StoredCorpus::Case> cases_in(const Json& rows) {
    return mapped(rows, [](const Json& it) {
        return StoredCorpus::Case{forms::bytes.read(it.at(0)), it.at(1), it.at(2)};
    });
}

// As text, so that the checksum does not depend on how a fraction is printed.
const Form<Scores> scores_form = {
    [](const Scores& scores) {
        return Json(mapped(
            scores, [](auto& it) { return std::pair(it.first, fmt::format("{}", it.second)); }));
    },
    [](const Json& rows) {
        Scores scores;
        for (const Json& it : rows)
            scores.emplace(it.at(0), std::strtod(it.at(1).get<std::string>().c_str(), nullptr));
        return scores;
    }};

void describe_corpus(const Keys& keys, StoredCorpus& corpus) {
    keys("game", corpus.subject);
    keys("engine", corpus.engine);
    keys("edges", corpus.edges);
    keys("scores", corpus.scores, scores_form);
    keys("cases", corpus.cases, {cases_json, cases_in});
}

}  // namespace

StoredCorpus::Case case_to_store(const SubjectInfo& info, const Choices& choices) {
    const GeneratorInfo& generator = info.generators[choices.origin.generator];
    return {generator.name, generator.takes_ordinal ? choices.origin.ordinal : 0,
            token_for(choices.values)};
}

StoredCorpus corpus_to_store(const SubjectInfo& info, const std::optional<std::string>& engine,
                             const Guide& guide) {
    StoredCorpus stored{info.name, engine, {}, guide.edges(), guide.scores()};
    std::ranges::sort(stored.edges);
    for (const auto& entry : guide.corpus().entries()) {
        stored.cases.push_back(case_to_store(info, {entry->origin, entry->record.values()}));
    }
    return stored;
}

StoredCorpus succeeding(const StoredCorpus& old, StoredCorpus fresh, const SubjectInfo& info) {
    constexpr std::size_t most_cases = 20'000;  // so that the file stays readable
    const bool saw_less =
        fresh.edges.size() < old.edges.size() || fresh.scores.size() < old.scores.size();
    std::vector<StoredCorpus::Case> own = std::exchange(fresh.cases, {});
    std::set<StoredCorpus::Case> kept;
    for (const StoredCorpus::Case& it : old.cases) {
        const bool was_tried =
            std::ranges::count(info.generators, it.generator, &GeneratorInfo::name) > 0;
        if ((saw_less || !was_tried) && kept.insert(it).second) fresh.cases.push_back(it);
    }
    for (StoredCorpus::Case& it : own) {
        if (kept.size() < most_cases && kept.insert(it).second)
            fresh.cases.push_back(std::move(it));
    }
    if (saw_less) std::tie(fresh.edges, fresh.scores) = std::tie(old.edges, old.scores);
    return fresh;
}

std::vector<Choices> cases_for(const SubjectInfo& info, const std::vector<StoredCorpus>& corpora) {
    std::vector<Choices> cases;
    std::set<StoredCorpus::Case> seen;
    for (const StoredCorpus& corpus : corpora) {
        if (corpus.subject != info.name) continue;
        for (const StoredCorpus::Case& it : corpus.cases) {
            const auto found =
                std::ranges::find(info.generators, it.generator, &GeneratorInfo::name);
            if (found == info.generators.end() || !seen.insert(it).second) continue;
            const auto generator = static_cast<std::size_t>(found - info.generators.begin());
            cases.push_back({{generator, it.ordinal}, values_in(it.choices)});
        }
    }
    return cases;
}

void write_corpus(const Path& file, StoredCorpus& corpus) {
    make_folder(file.parent_path());
    write_sealed(file, [&](const Keys& keys) { describe_corpus(keys, corpus); });
}

StoredCorpus read_corpus(const Path& file) {
    StoredCorpus corpus;
    read_sealed(file, [&](const Keys& keys) { describe_corpus(keys, corpus); });
    return corpus;
}

}  // namespace lockstep::detail
