#include "lockstep/src/check/programs/languages.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace lockstep::detail {
namespace {

bool is_word_byte(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '$';
}

std::size_t length_through(std::string_view text, std::size_t from, std::string_view closer) {
    const std::size_t at = text.find(closer, from);
    return at == std::string_view::npos ? text.size() : at + closer.size();
}

// A literal also ends with its line, so that a stray apostrophe costs little.
std::size_t literal_length(std::string_view text) {
    if (text.starts_with("\"\"\"")) return length_through(text, 3, "\"\"\"");
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0] && text[at] != '\n') {
        at += text[at] == '\\' ? 2U : 1U;
    }
    return std::min(at + 1, text.size());
}

// Words, quoted literals and single marks. The six languages are alike enough for this: `#` starts
// a comment or a directive, and neither matters here.
std::vector<std::string_view> lexemes(std::string_view text) {
    std::vector<std::string_view> found;
    while (!text.empty()) {
        std::size_t length = 1;
        bool kept = std::isspace(static_cast<unsigned char>(text[0])) == 0;
        if (text.starts_with("//") || text[0] == '#' || text.starts_with("/*")) {
            length = text.starts_with("/*") ? length_through(text, 2, "*/")
                                            : length_through(text, 1, "\n");
            kept = false;
        } else if (text[0] == '"' || text[0] == '\'') {
            length = literal_length(text);
        } else if (is_word_byte(text[0])) {
            while (length < text.size() && is_word_byte(text[length])) ++length;
        }
        if (kept) found.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return found;
}

bool declares_type(std::string_view word) {
    return word == "class" || word == "interface" || word == "enum" || word == "record";
}

std::string package_prefix(const std::vector<std::string_view>& words) {
    if (words.empty() || words[0] != "package") return {};
    std::string prefix;
    for (std::size_t i = 1; i < words.size() && words[i] != ";"; ++i) prefix += words[i];
    return prefix + '.';
}

// Several classes may have a main method. A judge starts the one called Main.
int rank_as_main(const std::string& name, const JavaLayout& layout) {
    if (name == "Main") return 3;
    return name == layout.public_class ? 2 : 1;
}

bool opens_file(std::string_view word) {
    constexpr std::array<std::string_view, 14> calls = {
        "open",     "fopen",           "freopen", "freopen_s",       "ifstream",
        "fstream",  "FileInputStream", "File",    "FileReader",      "readFileSync",
        "openSync", "read_to_string",  "Paths",   "createReadStream"};
    return std::ranges::find(calls, word) != calls.end();
}

}  // namespace

JavaLayout java_layout(std::string_view source) {
    const std::vector<std::string_view> words = lexemes(source);
    JavaLayout layout;
    std::vector<std::string> enclosing;  // the class around each open brace
    std::string declared;                // the class whose brace comes next
    bool is_public = false;
    int best_rank = 0;
    bool is_compact = false;  // from Java 25, methods need no class, and the file's name gives one
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        const std::string outer = enclosing.empty() ? "" : enclosing.back();
        if (words[i] == "public") {
            is_public = true;
        } else if (declares_type(words[i]) && is_word_byte(words[i + 1][0])) {
            declared = (outer.empty() ? "" : outer + '$') + std::string(words[i + 1]);
            if (is_public && enclosing.empty()) layout.public_class = declared;
        } else if (words[i] == "{") {
            enclosing.push_back(declared.empty() ? outer : declared);
            declared.clear();
        } else if (words[i] == "}" && !enclosing.empty()) {
            enclosing.pop_back();
            is_public = false;
        } else if (words[i] == "void" && words[i + 1] == "main" && enclosing.empty()) {
            is_compact = true;
        } else if (words[i] == "void" && words[i + 1] == "main" && !outer.empty() &&
                   rank_as_main(outer, layout) > best_rank) {
            best_rank = rank_as_main(outer, layout);
            layout.main_class = package_prefix(words) + outer;
        }
    }
    const std::string unused = "LockstepCompactSource";
    return is_compact ? JavaLayout{unused, unused} : layout;
}

std::vector<std::string> files_opened_by(std::string_view source) {
    constexpr std::size_t reach = 5;  // from the call to its name: ifstream in ( "input.txt" )
    std::vector<std::string> names;
    std::size_t left = 0;
    for (const std::string_view word : lexemes(source)) {
        if (opens_file(word)) {
            left = reach;
        } else if (left > 0 && word.size() > 2 && (word[0] == '"' || word[0] == '\'')) {
            const auto name =
                with_replaced(std::string(word.substr(1, word.size() - 2)), "\\\\", "\\");
            if (!name.starts_with("/dev/") && !name.starts_with("utf") && name.size() > 2) {
                names.push_back(name);
            }
            left = 0;
        } else if (left > 0) {
            left = word == ";" || word == ")" ? 0 : left - 1;
        }
    }
    return names;
}

}  // namespace lockstep::detail
