#include "lockstep/src/campaign/state.hpp"

#include "lockstep/src/campaign/stored_scope.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t most_coverage_words = 1 << 24;

// Runs of equal words, as [word, count]: a full bitmap, saved every second, is then a few bytes.
Json runs_of(const std::vector<std::uint64_t>& words) {
    Json runs = Json::array();
    for (auto word = words.begin(); word != words.end();) {
        const auto next = std::find_if(word, words.end(), [&](auto it) { return it != *word; });
        runs.push_back(Json::array({hex(*word), next - word}));
        word = next;
    }
    return runs;
}

std::vector<std::uint64_t> words_of(const Json& runs) {
    std::vector<std::uint64_t> words;
    for (const Json& run : runs) {
        const auto count = run.at(1).get<std::uint64_t>();
        if (count > most_coverage_words - words.size()) throw std::range_error("too much coverage");
        words.insert(words.end(), count, forms::hexadecimal.read(run.at(0)));
    }
    return words;
}

Json pairs_of(const Ranges& ranges) {
    return mapped(ranges.list(), [](Range it) { return std::pair(it.begin, it.end); });
}

Ranges ranges_of(const Json& pairs) {
    Ranges ranges;
    for (const Json& range : pairs) ranges.add({range.at(0), range.at(1)});
    return ranges;
}

const Form<std::vector<Moment>> history_form = {
    [](const std::vector<Moment>& history) {
        Json rows = Json::array();
        for (const Moment& it : history) {
            rows.push_back({forms::milliseconds.write(it.time), it.cases, it.covered});
            if (!it.edges.empty()) rows.back().push_back(it.edges);
        }
        return rows;
    },
    [](const Json& rows) {
        std::vector<Moment> history;
        for (const Json& it : rows) {
            history.push_back({forms::milliseconds.read(it.at(0)), it.at(1), it.at(2)});
            if (it.size() > 3) it.at(3).get_to(history.back().edges);
        }
        return history;
    }};

void describe_segment(const Keys& keys, Segment& it) {
    keys("game", it.key.subject);
    keys("generators", it.key.generators, forms::hexadecimal);
    keys("engine", it.key.engine);
    keys.newer("guided", it.key.guided);
    keys.newer("edges", it.edges);
    keys.newer("last_news", it.last_news, forms::milliseconds);
    keys("engines", it.engines);
    keys("done", it.done, {pairs_of, ranges_of});
    keys("cases", it.tally.cases);
    keys("steps", it.tally.steps);
    keys("digest", it.tally.digest, forms::hexadecimal);
    // Where the key is missing: a body has that engine, and an agreement takes no steps.
    const bool is_agreement = it.tally.steps == 0 && it.key.subject.find('.') != std::string::npos;
    if (keys.reads && (is_agreement || it.engines == std::vector<std::string>{"property"}))
        it.words = property_words;
    keys.newer("kind", it.words, forms::words);
    Counts features;
    for (const std::string& name : it.features)
        features.emplace_back(name, it.tally.features.at(features.size()));
    keys("features", features);
    for (const auto& [name, count] : keys.reads ? features : Counts()) {
        it.features.push_back(name);
        it.tally.features.push_back(count);
    }
    keys.newer("labels", it.tally.labels);
    keys.newer("rejections", it.tally.rejections);
    keys.newer("needs", it.tally.needs);
    keys.newer("build", it.build, forms::hexadecimal);
    describe_scope(keys, it);
    keys("coverage", it.coverage);
    keys("coverage_points", it.coverage_points);
    keys("covered", it.tally.coverage, {runs_of, words_of});
}

}  // namespace

void Segment::note_engine(const std::string& name) {
    if (std::ranges::count(engines, name) == 0) engines.push_back(name);
}

std::uint64_t CampaignState::cases() const {
    std::uint64_t total = 0;
    for (const Segment& segment : segments) total += segment.tally.cases;
    return total;
}

bool CampaignState::complete() const {
    return !active.empty() && std::ranges::all_of(active, [&](std::size_t index) {
        const Segment& it = segments[index];
        return it.scope ? it.is_exhausted()
                        : wanted_cases && it.done.first_gap(shard.share_of(*wanted_cases)).empty();
    });
}

Moment CampaignState::moment() const {
    Moment now{time, cases(), {}};
    for (const Segment& segment : segments) {
        if (segment.coverage_points == 0) continue;
        std::uint64_t& covered = now.covered[segment.key.subject];
        covered = std::max<std::uint64_t>(covered, segment.tally.covered());
    }
    for (const std::size_t index : active) {
        if (const Segment& it = segments[index]; it.edges > 0) now.edges[it.key.subject] = it.edges;
    }
    return now;
}

void describe_state(const Keys& keys, CampaignState& state) {
    std::string seed = std::to_string(state.seed);
    keys("seed", seed);
    state.seed = std::stoull(seed);
    keys("shard", state.shard.index);
    keys("shards", state.shard.count);
    keys("milliseconds", state.time, forms::milliseconds);
    keys("wanted_cases", state.wanted_cases);
    keys("active", state.active);
    keys.newer("warnings", state.warnings);
    keys.newer("breakdown", state.breakdown);
    keys("occurrences", state.occurrences);
    std::vector<Json> segments(state.segments.size());
    if (keys.reads) keys("segments", segments);
    state.segments.resize(segments.size());
    for (std::size_t i = 0; i < segments.size(); ++i)
        describe_segment({segments[i], keys.reads}, state.segments[i]);
    if (!keys.reads) keys("segments", segments);
    // Earlier releases did not say. A property that is left out would go unchecked unseen.
    if (keys.reads && !segments.empty())
        state.takes_all = !state.segments.front().words.names_engines;
    keys.newer("takes_all", state.takes_all);
    keys("history", state.history, history_form);
    const auto is_unknown = [&](std::size_t segment) { return segment >= state.segments.size(); };
    if (state.shard.index >= state.shard.count || std::ranges::any_of(state.active, is_unknown)) {
        throw std::range_error("it names a shard or a segment that does not exist");
    }
}

}  // namespace lockstep::detail
