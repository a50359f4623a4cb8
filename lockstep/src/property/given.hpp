#pragma once

#include <lockstep/detail/example.hpp>

#include <optional>

// Putting an example, or a file, in place of a property's drawn arguments. A file is its first
// string or vector of bytes.
namespace lockstep::detail {

// The first of these types that can hold a file.
std::optional<std::size_t> file_argument(const std::vector<std::string>& types);

// It acts on the arguments of each case that runs while it exists.
class GivenArguments {
public:
    explicit GivenArguments(const Example& example);
    GivenArguments(std::size_t argument, std::string_view file);
    // This one only reads the file that the argument is.
    GivenArguments(std::size_t argument, std::optional<std::string>* read);
    GivenArguments(const GivenArguments&) = delete;
    GivenArguments& operator=(const GivenArguments&) = delete;
    ~GivenArguments();

    // Null if there is none.
    static GivenArguments* current;

    // Whether the choices of the latest case give its arguments.
    bool has_choices() const { return has_choices_; }
    void* take(std::size_t index, const void* label, const std::function<void()>& offer);

private:
    const Example* example_ = nullptr;
    std::size_t argument_ = 0;
    std::string_view file_;
    std::optional<std::string>* read_ = nullptr;
    GivenValue latest_{};
    bool has_choices_ = true;
};

}  // namespace lockstep::detail
