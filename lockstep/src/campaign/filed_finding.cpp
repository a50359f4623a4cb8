#include "lockstep/src/campaign/filed_finding.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace lockstep::detail {
namespace {

constexpr const char* record_name = "finding.json";

// A panel's tiles are three strings, with a character for each tile.
Json picture_to_json(const Picture& picture) {
    Json panels = Json::array();
    for (const Panel& panel : picture.panels) {
        std::string glyphs;
        std::string inks;
        std::string marks;
        for (const Tile& tile : panel.tiles) {
            glyphs += tile.glyph >= ' ' && tile.glyph <= '~' ? tile.glyph : '?';
            inks += static_cast<char>('0' + static_cast<int>(tile.ink));
            marks += tile.marked ? '1' : '0';
        }
        panels.push_back({{"title", panel.title},
                          {"columns", panel.columns},
                          {"row_labels", panel.row_labels},
                          {"glyphs", glyphs},
                          {"inks", inks},
                          {"marks", marks}});
    }
    return {{"panels", panels}, {"note", picture.note}};
}

Picture picture_from_json(const Json& json) {
    Picture picture{{}, json.at("note")};
    for (const Json& it : json.at("panels")) {
        Panel panel{it.at("title"), it.at("columns"), {}, it.at("row_labels")};
        const std::string glyphs = it.at("glyphs");
        const std::string inks = it.at("inks");
        const std::string marks = it.at("marks");
        for (std::size_t i = 0; i < glyphs.size(); ++i) {
            panel.tiles.push_back(
                {glyphs[i], static_cast<Ink>(inks.at(i) & 7), marks.at(i) == '1'});
        }
        picture.panels.push_back(std::move(panel));
    }
    return picture;
}

Json finding_to_json(const FiledFinding& filed) {
    const Finding& it = filed.finding;
    return {{"game", it.game},
            {"engine", it.engine},
            {"property", it.property},
            {"cause", it.cause},
            {"operation", it.operation},
            {"edge", or_null(it.edge)},
            {"status", it.status_name()},
            {"confirmed", it.confirmed},
            {"message", it.message},
            {"also", it.also},
            {"warnings", it.warnings},
            {"printed", it.run.output},
            {"case", filed.case_number},
            {"regression", filed.stage == Stage::regressions},
            {"corpus", filed.stage == Stage::corpus},
            {"text_is_exact", it.text_is_exact},
            {"timeout_milliseconds", milliseconds(it.limits.timeout)},
            {"memory_bytes", it.limits.memory},
            {"unit", it.unit},
            {"shrunk_in", or_null(it.shrunk_in)},
            {"input_size", it.input.size},
            {"input", bytes_json(it.input.text)},
            {"original_size", it.original.size},
            {"original", bytes_json(it.original.text)},
            {"expected", picture_to_json(it.expected)},
            {"actual", picture_to_json(it.actual)}};
}

Finding finding_from_json(const Json& json) {
    const auto* const status =
        std::ranges::find(status_names, json.at("status").get<std::string>());
    if (status == status_names.end()) throw std::range_error("its status is unknown");
    RunResult run;
    json.at("printed").get_to(run.output);
    return {.game = json.at("game"),
            .engine = json.at("engine"),
            .property = json.at("property"),
            .cause = json.at("cause"),
            .operation = json.value("operation", std::uint16_t{0}),
            .edge = unless_null<std::uint16_t>(json.value("edge", Json())),
            .message = json.at("message"),
            .also = json.at("also"),
            .expected = picture_from_json(json.at("expected")),
            .actual = picture_from_json(json.at("actual")),
            .run = run,
            .original = {bytes_in(json.at("original")), json.at("original_size")},
            .input = {bytes_in(json.at("input")), json.at("input_size")},
            .text_is_exact = json.at("text_is_exact"),
            .shrunk_in = unless_null<std::uint64_t>(json.at("shrunk_in")),
            .unit = json.at("unit"),
            .history = {},
            .limits = {from_milliseconds(json.at("timeout_milliseconds")), json.at("memory_bytes")},
            .status = static_cast<Status>(status - status_names.begin()),
            .confirmed = json.at("confirmed"),
            .warnings = json.at("warnings")};
}

void migrate_from_format_1(Json& json, const Path& folder) {
    json.update({{"cause", ""},
                 {"warnings", Json::array()},
                 {"printed", ""},
                 {"regression", false},
                 {"text_is_exact", true}});
    // It replaced the bytes that are not UTF-8, but the copies beside it kept them.
    for (const std::string key : {"input", "original"}) {
        const Path copy = folder / (key + ".txt");
        const std::string bytes = std::filesystem::is_regular_file(copy) ? read_file(copy) : "";
        if (json_text(bytes) == json_text(json.at(key))) json[key] = bytes_json(bytes);
    }
}

}  // namespace

std::string name_for(const std::vector<std::string>& parts, const std::string& unshown) {
    std::string name = joined(parts, "-");
    name.resize(std::min<std::size_t>(name.size(), 100));
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    // Tells apart identities that the lines above made alike.
    std::uint64_t hash = 0;
    for (const std::string& part : parts) hash = hash_text(hash, part);
    if (!unshown.empty()) hash = hash_text(hash, unshown);
    return fmt::format("{}-{:06x}", name, hash >> 40);
}

bool holds_finding(const Path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / record_name, ignored);
}

void write_finding(const FiledFinding& filed) {
    make_folder(filed.folder);
    write_durably(filed.folder / "original.txt", filed.finding.original.text);
    write_durably(filed.input_path(), filed.finding.input.text);
    // Last, since a folder without it is not yet a finding.
    write_sealed(filed.folder / record_name, finding_to_json(filed));
}

FiledFinding read_finding(const Path& folder) {
    FiledFinding filed{.finding = {}, .folder = folder, .on_disk = true};
    read_sealed(folder / record_name, [&](Json json) {
        if (json.at("format") == 1) migrate_from_format_1(json, folder);
        filed.finding = finding_from_json(json);
        if (json.at("regression")) filed.stage = Stage::regressions;
        if (json.value("corpus", false)) filed.stage = Stage::corpus;
        json.at("case").get_to(filed.case_number);
    });
    return filed;
}

}  // namespace lockstep::detail
