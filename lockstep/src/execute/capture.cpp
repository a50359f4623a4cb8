#include "lockstep/src/execute/capture.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace lockstep::detail {

Descriptor Capture::open(std::size_t kept_at_each_end) {
    Pipe ends = make_pipe();
    fcntl(ends.read.get(), F_SETFL, O_NONBLOCK);
    pipe_ = std::move(ends.read);
    kept_ = kept_at_each_end;
    return std::move(ends.write);
}

void Capture::read_available() {
    std::array<char, 1 << 16> buffer;
    constexpr int most_reads = 16;  // enough to empty the largest pipe
    for (int reads = 0; reads < most_reads && pipe_.get() >= 0; ++reads) {
        const ssize_t count = read(pipe_.get(), buffer.data(), buffer.size());
        if (count > 0) {
            keep({buffer.data(), static_cast<std::size_t>(count)});
        } else if (count < 0 && errno == EAGAIN) {
            return;
        } else if (count == 0 || errno != EINTR) {
            pipe_.close();
        }
    }
}

void Capture::keep(std::string_view bytes) {
    total_ += bytes.size();
    const std::size_t room = std::min(kept_ - head_.size(), bytes.size());
    head_ += bytes.substr(0, room);
    tail_ += bytes.substr(room);
    if (tail_.size() > 2 * kept_) tail_.erase(0, tail_.size() - kept_);
}

void Capture::clear() {
    head_.clear();
    tail_.clear();
    total_ = 0;
}

std::string Capture::text() const {
    const bool whole = head_.size() + tail_.size() == total_;
    return head_ + (whole ? "" : "\n...\n") + tail_;
}

}  // namespace lockstep::detail
