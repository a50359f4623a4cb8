#include "lockstep/src/property/given.hpp"

#include "lockstep/src/choices/seeker.hpp"
#include "lockstep/src/choices/tape.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace lockstep::detail {
namespace {

struct FileType {
    const void* label;
    std::string (*name)();
    GivenValue (*from_bytes)(std::string_view bytes);
    std::string (*to_bytes)(const void* value);
};

template <class T>
constexpr FileType file_type = {&label_of<T>, type_name_of<T>,
                                [](std::string_view bytes) {
                                    T value(bytes.size(), {});
                                    bytes.copy(reinterpret_cast<char*>(value.data()), bytes.size());
                                    return given_value(std::move(value));
                                },
                                [](const void* it) {
                                    const T& value = *static_cast<const T*>(it);
                                    return std::string(std::string_view(
                                        reinterpret_cast<const char*>(value.data()), value.size()));
                                }};

constexpr std::array file_types = {file_type<std::string>,
                                   file_type<std::u8string>,
                                   file_type<std::vector<char>>,
                                   file_type<std::vector<signed char>>,
                                   file_type<std::vector<unsigned char>>,
                                   file_type<std::vector<std::byte>>};

const FileType& file_type_of(const void* label) {
    return *std::ranges::find(file_types, label, &FileType::label);
}

}  // namespace

bool has_given_arguments = false;
GivenArguments* GivenArguments::current = nullptr;

std::optional<std::size_t> file_argument(const std::vector<std::string>& types) {
    for (std::size_t i = 0; i < types.size(); ++i) {
        if (std::ranges::any_of(file_types, [&](auto& it) { return it.name() == types[i]; }))
            return i;
    }
    return std::nullopt;
}

GivenArguments::GivenArguments(const Example& example) : example_(&example) { current = this; }

GivenArguments::GivenArguments(std::size_t argument, std::string_view file)
    : argument_(argument), file_(file) {
    current = this;
}

GivenArguments::GivenArguments(std::size_t argument, std::optional<std::string>* read)
    : argument_(argument), read_(read) {
    current = this;
}

GivenArguments::~GivenArguments() {
    current = nullptr;
    has_given_arguments = false;
}

// The body gets the given value itself, and not one that only equals it.
void* GivenArguments::take(std::size_t index, const void* label, const Offer& offer) {
    if (example_ == nullptr && index != argument_) return nullptr;
    if (read_ != nullptr) {
        receive(offer, [&](const void* value) { *read_ = file_type_of(label).to_bytes(value); });
        throw Rejection{};
    }
    latest_ = example_ != nullptr ? (*example_)().at(index) : file_type_of(label).from_bytes(file_);
    ValueParts parts;
    parts.reserve(file_.size() + 1);
    latest_.add_parts(latest_.value.get(), parts);
    // Its == may overlook something.
    const auto compare = [&](const void* drawn) {
        if (example_ != nullptr && latest_.show(drawn) != latest_.show(latest_.value.get()))
            has_choices_ = false;
    };
    if (!draw_given(parts, offer, compare)) has_choices_ = false;
    if (!has_choices_ && tape != nullptr) tape->drop_transcript();
    return latest_.value.get();
}

void* given_argument(std::size_t index, const void* label, void (*offer)(const void*),
                     const void* domains) {
    return GivenArguments::current->take(index, label, [=] { offer(domains); });
}

}  // namespace lockstep::detail
