#include "lockstep/src/campaign/sealed_file.hpp"

#include <lockstep/detail/hash.hpp>
#include <lockstep/reader.hpp>

#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace lockstep::detail {
namespace {

std::string checksum(const Json& json) { return hex(hash_text(0, json_text(json, -1))); }

// Printing is recursive, so a file nested without end would overflow the stack.
bool limit_depth(int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 16) throw std::range_error("it is nested too deeply");
    return true;
}

}  // namespace

void write_sealed(const Path& path, const Description& describe) {
    Json json = {{"format", folder_format}};
    describe({json, false});
    const std::string sum = checksum(json);
    json["checksum"] = sum;
    write_durably(path, json_text(json));
}

void read_sealed(const Path& path, const Description& describe) {
    const std::string text = read_file(path);
    const auto damaged = [&](const char* why) {
        return InputError(fmt::format("{} is damaged: {}", path_text(path), why));
    };
    try {
        Json json = Json::parse(text, limit_depth);
        const Json format = json.at("format");
        if (format.is_number() && format > folder_format) {
            throw InputError(
                fmt::format("{} has format {}, from a newer Lockstep; this one reads up to {}",
                            path_text(path), format.dump(), folder_format));
        }
        const Json sum = json.at("checksum");
        json.erase("checksum");
        if (sum != checksum(json)) throw damaged("its checksum does not match");
        describe({json, true});
    } catch (const InputError&) {
        throw;
    } catch (const Json::parse_error&) {
        throw damaged("it is not JSON, or is cut short");
    } catch (const Json::exception&) {
        throw damaged("a value is missing, or of the wrong type");
    } catch (const std::exception& error) {
        throw damaged(error.what());
    }
}

std::string hex(std::uint64_t word) { return fmt::format("{:016x}", word); }

const Form<std::uint64_t> forms::hexadecimal = {
    [](const std::uint64_t& word) -> Json { return hex(word); },
    [](const Json& text) -> std::uint64_t {
        return std::stoull(text.get<std::string>(), nullptr, 16);
    }};

const Form<Seconds> forms::milliseconds = {
    [](const Seconds& time) -> Json { return std::llround(time.count() * 1000); },
    [](const Json& count) { return Seconds(count.get<double>() / 1000); }};

const Form<std::string> forms::bytes = {
    [](const std::string& text) -> Json {
        if (printable(text) == text) return text;
        std::string digits;
        for (const char byte : text)
            digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        return {{"hex", digits}};
    },
    [](const Json& json) -> std::string {
        if (json.is_string()) return json;
        const std::string digits = json.at("hex");
        std::string text;
        for (std::size_t at = 0; at < digits.size(); at += 2) {
            text += static_cast<char>(hexadecimal.read(digits.substr(at, 2)));
        }
        return text;
    }};

const Form<Words> forms::words = {
    [](const Words& it) -> Json { return it.is_call ? "call" : it.subject; },
    [](const Json& noun) {
        return noun == "call"                   ? call_words
               : noun == property_words.subject ? property_words
                                                : game_words;
    }};

}  // namespace lockstep::detail
