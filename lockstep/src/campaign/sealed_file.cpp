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

void write_sealed(const Path& path, const Json& content) {
    Json json = {{"format", folder_format}};
    json.update(content);
    const std::string sum = checksum(json);
    json["checksum"] = sum;
    // A line for each key: readable, and not a line for each number.
    std::string text;
    for (const auto& [key, value] : json.items()) {
        text += fmt::format("{} \"{}\": {}", text.empty() ? '{' : ',', key, json_text(value, -1));
    }
    write_durably(path, text + "}\n");
}

void read_sealed(const Path& path, const std::function<void(const Json&)>& decode) {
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
        decode(json);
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

std::uint64_t from_hex(const Json& text) {
    return std::stoull(text.get<std::string>(), nullptr, 16);
}

Json bytes_json(const std::string& bytes) {
    if (printable(bytes) == bytes) return bytes;
    std::string digits;
    for (const char byte : bytes) digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return {{"hex", digits}};
}

std::string bytes_in(const Json& json) {
    if (json.is_string()) return json;
    const std::string digits = json.at("hex");
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        bytes += static_cast<char>(from_hex(digits.substr(at, 2)));
    }
    return bytes;
}

std::uint64_t milliseconds(Seconds time) {
    return static_cast<std::uint64_t>(std::llround(time.count() * 1000));
}

Seconds from_milliseconds(const Json& count) { return Seconds(count.get<double>() / 1000); }

}  // namespace lockstep::detail
