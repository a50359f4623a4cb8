#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep::detail {

// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close();

private:
    int number_ = -1;
};

struct Pipe {
    Descriptor read;
    Descriptor write;
};

// Throws std::system_error with errno.
[[noreturn]] void throw_errno(const std::string& what);

// Both ends close on exec.
Pipe make_pipe();
// Zeros that later forks share. Only the pages that are written take memory.
std::shared_ptr<void> shared_memory(std::size_t bytes);

// From now on that memory is in files, which a limit on their size would apply to.
void name_shared_memory();

// The name by which a child of this process can map it, and doing so.
std::string name_of_memory(const void* address);
std::shared_ptr<void> shared_memory(std::size_t bytes, const std::string& name);

// False, with errno set, if it could not all be written.
bool write_all(int descriptor, std::string_view bytes, bool is_socket = false);

// Each end can both read and write, and closes on exec.
Pipe make_socket_pair();
// Does nothing if the other end has gone.
inline void send_all(int channel, std::string_view bytes) { write_all(channel, bytes, true); }
// False if the other end closes first.
bool receive_all(int channel, void* buffer, std::size_t size);

// Nothing if it is unset or empty.
std::optional<std::string> environment_value(const char* name);

// "signal 11 (Segmentation fault)"
std::string signal_text(int signal);

}  // namespace lockstep::detail
