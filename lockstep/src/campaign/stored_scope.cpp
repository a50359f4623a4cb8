#include "lockstep/src/campaign/stored_scope.hpp"

#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace lockstep::detail {
namespace {

// As text, so that the checksum does not depend on how a library prints them.
Json real_json(double value) { return fmt::format("{}", value); }

double real_in(const Json& json) { return number_from<double>(json.get<std::string>()).value(); }

Json key_json(Int key) {
    return key < 0 ? Json(static_cast<std::int64_t>(key)) : Json(static_cast<std::uint64_t>(key));
}

Int key_in(const Json& json) {
    return json.is_number_unsigned() ? Int{json.get<std::uint64_t>()}
                                     : Int{json.get<std::int64_t>()};
}

Json range_json(const KeyRange& it) { return {key_json(it.low), key_json(it.high), it.kind}; }

KeyRange range_in(const Json& json) {
    const KeyRange keys{key_in(json.at(0)), key_in(json.at(1)), json.at(2)};
    if (keys.low > keys.high) throw std::range_error("a range is empty");
    return keys;
}

const Form<std::optional<Scope>> scope_form = {
    [](const std::optional<Scope>& it) -> Json {
        return {{"is_proof", it->is_proof},
                {"limit", it->limit},
                {"up_to", or_null(it->up_to)},
                {"estimate", it->estimate},
                {"has_schedule", it->has_schedule},
                {"choices", mapped(it->choices, range_json)},
                {"banded", it->banded ? range_json(*it->banded) : Json()}};
    },
    [](const Json& json) {
        Scope it{json.at("is_proof"),
                 json.at("limit"),
                 {},
                 json.at("estimate"),
                 mapped(json.at("choices"), range_in)};
        it.has_schedule = json.value("has_schedule", false);
        if (!json.at("up_to").is_null()) it.up_to = json.at("up_to").get<std::uint64_t>();
        if (!json.at("banded").is_null()) it.banded = range_in(json.at("banded"));
        return std::optional(it);
    }};

const Form<std::vector<Band>> bands_form = {
    [](const std::vector<Band>& bands) -> Json {
        return mapped(bands, [](const Band& it) -> Json {
            return {it.cases, it.failed, key_json(it.first_failed), key_json(it.last_failed),
                    real_json(it.worst_error)};
        });
    },
    [](const Json& rows) {
        return mapped(rows, [](const Json& it) {
            return Band{it.at(0), it.at(1), key_in(it.at(2)), key_in(it.at(3)), real_in(it.at(4))};
        });
    }};

const Form<Worst> worst_form = {
    [](const Worst& it) -> Json {
        const auto [absolute, relative, ulps] = it.tolerance;
        return {
            {"error", real_json(it.error)},
            {"tolerance", Json::array({real_json(absolute), real_json(relative), real_json(ulps)})},
            {"input", forms::bytes.write(it.text)}};
    },
    [](const Json& json) {
        const Json& bounds = json.at("tolerance");
        return Worst{real_in(json.at("error")),
                     {real_in(bounds.at(0)), real_in(bounds.at(1)), real_in(bounds.at(2))},
                     {},
                     forms::bytes.read(json.at("input"))};
    }};

}  // namespace

void describe_scope(const Keys& keys, Segment& segment) {
    if (keys.reads || segment.tally.worst.exists())
        keys.newer("worst", segment.tally.worst, worst_form);
    if (!keys.reads && !segment.scope) return;
    keys.newer("scope", segment.scope, scope_form);
    keys.newer("failed", segment.tally.failed);
    keys.newer("bands", segment.tally.bands, bands_form);
}

}  // namespace lockstep::detail
