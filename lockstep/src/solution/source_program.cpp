#include "lockstep/src/solution/languages.hpp"
#include "lockstep/src/solution/source_text.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <lockstep/reader.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <initializer_list>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

std::string find_tool(std::initializer_list<const char*> names, std::string_view language,
                      std::string_view package) {
    for (const char* name : names) {
        if (const auto path = find_program(name)) return *path;
    }
    throw InputError(fmt::format("{} needs {}, which is not on PATH (on Debian: apt install {})",
                                 language, *names.begin(), package));
}

Words sanitizer_flags() {
    // Older sanitizers fail at random in position-independent programs on newer kernels.
    return {"-Og",
            "-g1",
            "-w",
            "-no-pie",
            "-fno-omit-frame-pointer",
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
            "-D_GLIBCXX_ASSERTIONS"};
}

Words sanitizer_environment() {
    // Solutions rightly leave their memory to the system.
    return {fmt::format("ASAN_OPTIONS=exitcode={}:detect_leaks=0:handle_abort=1:"
                        "allocator_may_return_null=1:quarantine_size_mb=32:color=never",
                        sanitizer_exit_status),
            fmt::format("UBSAN_OPTIONS=exitcode={}:print_stacktrace=1:color=never",
                        sanitizer_exit_status)};
}

// Python reads such a file in the encoding that it names, so it must keep its bytes.
bool names_its_encoding(std::string_view python) {
    const std::string_view top = python.substr(0, python.find('\n', python.find('\n') + 1));
    return top.find("coding:") != std::string_view::npos ||
           top.find("coding=") != std::string_view::npos;
}

// Builds one source file. There is a member for each language.
class Builder {
public:
    Builder(const fs::path& file, const BuildOptions& options, Runner& runner)
        : home_(fs::absolute(file).parent_path()),
          folder_(runner.scratch() / "build"),
          bytes_(read_file(file)),
          options_(options),
          runner_(runner),
          program_{.plain = {}, .source_name = file.filename(), .source = decode_source(bytes_)} {
        fs::create_directories(folder_ / "source");
    }

    Program c() {
        return c_family({find_tool({"gcc", "clang", "cc"}, "C", "gcc"), "-std=gnu11", "-x", "c"});
    }

    Program cpp() {
        return c_family(
            {find_tool({"g++", "clang++", "c++"}, "C++", "g++"), "-std=gnu++17", "-x", "c++"});
    }

    Program python() {
        const std::string python =
            behind_shim(find_tool({"python3", "python", "pypy3"}, "Python", "python3"), runner_);
        const std::string copy =
            write_copy(program_.source_name, names_its_encoding(bytes_) ? bytes_ : program_.source);
        compile({python, "-I", "-m", "py_compile", copy});
        // Modules beside the source can be imported, but last: on PYTHONPATH, a neighbour called
        // random.py or queue.py would replace the standard one, as it would not on a judge.
        write_file(folder_ / "sitecustomize.py",
                   "import os, sys\nsys.path.append(os.environ['LOCKSTEP_SOURCE_FOLDER'])\n");
        const auto inherited = environment_value("PYTHONPATH");
        const std::string more = inherited ? ':' + *inherited : "";
        program_.plain = {Words{python, "-B"} + options_.flags + Words{as_script(copy)},
                          {"PYTHONPATH=" + folder_.string() + more, "PYTHONSAFEPATH=1",
                           "PYTHONUTF8=1", "LOCKSTEP_SOURCE_FOLDER=" + home_.string()}};
        return program_;
    }

    Program java() {
        const std::string javac = find_tool({"javac"}, "Java", "default-jdk");
        // The runtime of the same JDK: an older one on PATH would refuse these classes.
        const auto sibling = find_program(fs::canonical(javac).replace_filename("java"));
        const std::string java =
            sibling ? sibling->string() : find_tool({"java"}, "Java", "default-jdk");
        const JavaLayout layout = java_layout(program_.source);
        const std::string name = layout.public_class.empty() ? "Main" : layout.public_class;
        const std::string classes = folder_ / "classes";
        fs::create_directory(classes);
        compile(Words{javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding",
                      "UTF-8", "-d", classes} +
                options_.flags + Words{write_copy(name + ".java", program_.source)});
        if (layout.main_class.empty()) throw CompileError("no class has a method void main");
        // A small, bounded heap and the quick compiler start fastest.
        program_.plain = {
            {java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms32m",
             "-Xmx1g", "-Xss256m", "-DONLINE_JUDGE=1", "-cp", classes, layout.main_class},
            {utf8_locale}};
        return program_;
    }

    Program rust() {
        const std::string binary = folder_ / "solution";
        Words command{find_tool({"rustc"}, "Rust", "rustc"), "-O", "--crate-name=solution"};
        const auto is_edition = [](const auto& flag) { return flag.starts_with("--edition"); };
        if (std::ranges::none_of(options_.flags, is_edition)) {
            command.emplace_back("--edition=2021");
        }
        compile(command + options_.flags +
                Words{write_copy(program_.source_name, program_.source), "-o", binary});
        program_.plain = {{binary}};
        program_.native = true;
        return program_;
    }

    Program javascript() {
        const std::string node =
            behind_shim(find_tool({"node", "nodejs"}, "JavaScript", "nodejs"), runner_);
        const std::string copy = write_copy(program_.source_name, program_.source);
        compile({node, "--check", copy});
        program_.plain = {Words{node, "--stack-size=65500"} + options_.flags +
                          Words{as_script(copy)}};
        return program_;
    }

private:
    // Java cannot open a class with a Hangul name in the C locale.
    static constexpr const char* utf8_locale = "LC_ALL=C.UTF-8";

    Program c_family(const Words& compiler) {
        const std::string copy = write_copy(program_.source_name, program_.source);
        const auto command = [&](const Words& mode, const std::string& binary) {
            return compiler + Words{copy, "-x", "none", "-DONLINE_JUDGE", "-iquote", home_} + mode +
                   options_.flags + Words{"-lm", "-pthread", "-o", binary};
        };
        const std::string plain = folder_ / "solution";
        const std::string sanitized = folder_ / "sanitized";
        // A static program starts more than twice as fast.
        const auto plain_build = runner_.start(request(command({"-O2", "-static"}, plain)));
        if (options_.sanitize) {
            const RunResult result = runner_.run(request(command(sanitizer_flags(), sanitized)));
            if (result.succeeded()) {
                program_.sanitized = {{sanitized}, sanitizer_environment()};
            } else {
                program_.why_not_sanitized =
                    "the sanitizer build failed: " + excerpt(result.errors, 120);
            }
        }
        // Static libraries may be missing. If the source is at fault, this reports it.
        if (!plain_build->wait().succeeded()) compile(command({"-O2"}, plain));
        program_.plain = {{plain}};
        program_.native = true;
        return program_;
    }

    // Returns a path that no compiler can take for an option.
    std::string write_copy(const std::string& name, const std::string& text) const {
        write_file(folder_ / "source" / name, text);
        const bool plain = !name.starts_with('-') && !name.starts_with('@');
        return plain ? name : "./" + name;
    }

    // A script runs from the working folder, so that it finds --input-name beside itself too.
    std::string as_script(const std::string& name) {
        program_.script = folder_ / "source" / name;
        return name;
    }

    RunRequest request(Words command) const {
        return {.invocation = {std::move(command), {"TMPDIR=" + folder_.string(), utf8_locale}},
                .limits = {Seconds{120}, std::uint64_t{4} << 30},
                .folder = folder_ / "source"};
    }

    void compile(const Words& command) {
        const RunResult result = runner_.run(request(command));
        if (result.succeeded()) return;
        std::string said = result.output + result.errors;
        if (result.ending == Ending::out_of_time) said += "the compiler ran out of time\n";
        if (result.ending == Ending::out_of_memory) said += "the compiler ran out of memory\n";
        throw CompileError(said.empty() ? command.front() + " failed without a message" : said);
    }

    fs::path home_;
    fs::path folder_;
    std::string bytes_;
    const BuildOptions& options_;
    Runner& runner_;
    Program program_;
};

using Language = Program (Builder::*)();

Language language_of(const fs::path& file) {
    const std::string extension = lower_case(file.extension());
    const auto among = [&](std::initializer_list<std::string_view> extensions) {
        return std::ranges::find(extensions, extension) != extensions.end();
    };
    if (among({".cpp", ".cc", ".cxx", ".c++"}) || file.extension() == ".C") return &Builder::cpp;
    if (among({".c"})) return &Builder::c;
    if (among({".py"})) return &Builder::python;
    if (among({".java"})) return &Builder::java;
    if (among({".rs"})) return &Builder::rust;
    if (among({".js", ".cjs", ".mjs"})) return &Builder::javascript;
    return nullptr;
}

}  // namespace

Program program_from_source(const fs::path& file, const BuildOptions& options, Runner& runner) {
    if (const Language build = language_of(file)) return (Builder(file, options, runner).*build)();
    if (find_program(fs::absolute(file))) return program_from_command({fs::absolute(file)}, runner);
    std::error_code error;
    if (!fs::exists(file, error)) {
        throw InputError(fmt::format("cannot read {}: no such file", printable(file.string())));
    }
    throw InputError(fmt::format(
        "cannot tell the language of {}: expected .c, .cpp, .py, .java, .rs or .js. For any "
        "other program, give its command after --",
        printable(file.string())));
}

}  // namespace lockstep::detail
