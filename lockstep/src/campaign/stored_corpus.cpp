#include "lockstep/src/campaign/stored_corpus.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"
#include "lockstep/src/choices/case_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

namespace lockstep::detail {

StoredCorpus::Case case_to_store(const GameInfo& game, const Recipe& recipe) {
    return {game.generators[recipe.origin.generator].name,
            game.is_property ? 0 : recipe.origin.ordinal, token_for(recipe.values)};
}

StoredCorpus corpus_to_store(const GameInfo& game, const std::optional<std::string>& engine,
                             const Guide& guide) {
    StoredCorpus stored{game.name, engine, {}, guide.edges(), guide.scores()};
    std::ranges::sort(stored.edges);
    for (const auto& entry : guide.corpus().entries()) {
        stored.cases.push_back(case_to_store(game, {entry->origin, entry->record.values()}));
    }
    return stored;
}

std::vector<Recipe> recipes_for(const GameInfo& game, const std::vector<StoredCorpus>& corpora) {
    std::vector<Recipe> recipes;
    std::set<StoredCorpus::Case> seen;
    for (const StoredCorpus& corpus : corpora) {
        if (corpus.game != game.name) continue;
        for (const StoredCorpus::Case& it : corpus.cases) {
            const auto found =
                std::ranges::find(game.generators, it.generator, &GeneratorInfo::name);
            if (found == game.generators.end() || !seen.insert(it).second) continue;
            const auto generator = static_cast<std::size_t>(found - game.generators.begin());
            recipes.push_back({{generator, it.ordinal}, values_in(it.choices)});
        }
    }
    return recipes;
}

void write_corpus(const Path& file, const StoredCorpus& corpus) {
    Json cases = Json::array();
    for (const auto& it : corpus.cases)
        cases.push_back({bytes_json(it.generator), it.ordinal, it.choices});
    // As text, so that the checksum does not depend on how a fraction is printed.
    Json scores = Json::array();
    for (const auto& [name, score] : corpus.scores) {
        scores.push_back(Json::array({name, fmt::format("{}", score)}));
    }
    make_folder(file.parent_path());
    write_sealed(file, {{"game", corpus.game},
                        {"engine", or_null(corpus.engine)},
                        {"edges", corpus.edges},
                        {"scores", scores},
                        {"cases", cases}});
}

StoredCorpus read_corpus(const Path& file) {
    StoredCorpus corpus;
    read_sealed(file, [&](const Json& json) {
        corpus = {
            json.at("game"), unless_null<std::string>(json.at("engine")), {}, json.at("edges")};
        for (const Json& it : json.at("cases"))
            corpus.cases.push_back({bytes_in(it.at(0)), it.at(1), it.at(2)});
        for (const Json& it : json.at("scores")) {
            corpus.scores.emplace_back(it.at(0),
                                       std::strtod(it.at(1).get<std::string>().c_str(), nullptr));
        }
    });
    return corpus;
}

}  // namespace lockstep::detail
