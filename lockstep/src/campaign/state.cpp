#include "lockstep/src/campaign/state.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"

#include <fmt/format.h>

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
        words.insert(words.end(), count, from_hex(run.at(0)));
    }
    return words;
}

Json segment_to_json(const Segment& segment) {
    Json done = Json::array();
    for (const Range& range : segment.done.list()) done.push_back({range.begin, range.end});
    Json features = Json::array();
    for (std::size_t i = 0; i < segment.features.size(); ++i) {
        features.push_back(Json::array({segment.features[i], segment.tally.features.at(i)}));
    }
    return {{"game", segment.key.game},
            {"generators", hex(segment.key.generators)},
            {"engine", or_null(segment.key.engine)},
            {"guided", segment.key.guided},
            {"edges", segment.edges},
            {"last_news", milliseconds(segment.last_news)},
            {"engines", segment.engines},
            {"done", done},
            {"cases", segment.tally.cases},
            {"steps", segment.tally.steps},
            {"digest", hex(segment.tally.digest)},
            {"features", features},
            {"labels", segment.tally.labels},
            {"rejections", segment.tally.rejections},
            {"coverage", segment.coverage},
            {"coverage_points", segment.coverage_points},
            {"covered", runs_of(segment.tally.coverage)}};
}

Segment segment_from_json(const Json& json) {
    Segment segment;
    segment.key = {json.at("game"), from_hex(json.at("generators")),
                   unless_null<std::string>(json.at("engine")), json.value("guided", false)};
    segment.edges = json.value("edges", 0U);
    segment.last_news = from_milliseconds(json.value("last_news", Json(0)));
    json.at("engines").get_to(segment.engines);
    for (const Json& range : json.at("done")) segment.done.add({range.at(0), range.at(1)});
    segment.tally = {json.at("cases"),
                     json.at("steps"),
                     from_hex(json.at("digest")),
                     {},
                     words_of(json.at("covered")),
                     json.value("labels", Counts()),
                     json.value("rejections", Counts())};
    for (const Json& feature : json.at("features")) {
        segment.features.push_back(feature.at(0));
        segment.tally.features.push_back(feature.at(1));
    }
    json.at("coverage").get_to(segment.coverage);
    json.at("coverage_points").get_to(segment.coverage_points);
    return segment;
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
    return wanted_cases && !active.empty() && std::ranges::all_of(active, [&](std::size_t segment) {
               return segments[segment].done.first_gap(shard.share_of(*wanted_cases)).empty();
           });
}

Moment CampaignState::moment() const {
    Moment now{time, cases(), {}};
    for (const Segment& segment : segments) {
        if (segment.coverage_points == 0) continue;
        std::uint64_t& covered = now.covered[segment.key.game];
        covered = std::max<std::uint64_t>(covered, segment.tally.covered());
    }
    for (const std::size_t index : active) {
        if (const Segment& it = segments[index]; it.edges > 0) now.edges[it.key.game] = it.edges;
    }
    return now;
}

Json state_to_json(const CampaignState& state) {
    Json segments = Json::array();
    for (const Segment& segment : state.segments) segments.push_back(segment_to_json(segment));
    Json history = Json::array();
    for (const Moment& sample : state.history) {
        history.push_back({milliseconds(sample.time), sample.cases, sample.covered});
        if (!sample.edges.empty()) history.back().push_back(sample.edges);
    }
    return {{"seed", std::to_string(state.seed)},
            {"shard", state.shard.index},
            {"shards", state.shard.count},
            {"milliseconds", milliseconds(state.time)},
            {"wanted_cases", or_null(state.wanted_cases)},
            {"active", state.active},
            {"warnings", state.warnings},
            {"breakdown", or_null(state.breakdown)},
            {"occurrences", state.occurrences},
            {"segments", segments},
            {"history", history}};
}

CampaignState state_from_json(const Json& json) {
    CampaignState state;
    state.seed = std::stoull(json.at("seed").get<std::string>());
    state.shard = {json.at("shard"), json.at("shards")};
    state.time = from_milliseconds(json.at("milliseconds"));
    state.wanted_cases = unless_null<std::uint64_t>(json.at("wanted_cases"));
    json.at("active").get_to(state.active);
    if (json.at("format") != 1) {
        json.at("warnings").get_to(state.warnings);
        state.breakdown = unless_null<std::string>(json.at("breakdown"));
    }
    json.at("occurrences").get_to(state.occurrences);
    for (const Json& it : json.at("segments")) state.segments.push_back(segment_from_json(it));
    for (const Json& it : json.at("history")) {
        state.history.push_back({from_milliseconds(it.at(0)), it.at(1), it.at(2)});
        if (it.size() > 3) it.at(3).get_to(state.history.back().edges);
    }
    const auto is_unknown = [&](std::size_t segment) { return segment >= state.segments.size(); };
    if (state.shard.index >= state.shard.count || std::ranges::any_of(state.active, is_unknown)) {
        throw std::range_error("it names a shard or a segment that does not exist");
    }
    return state;
}

}  // namespace lockstep::detail
