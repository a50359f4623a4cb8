#include "bench/guidance/guarded.hpp"

#include <lockstep/property.hpp>

// Each property of Guarded is named for the condition that hides its bug, and gives no hint of it.

namespace guarded {
namespace {

using namespace lockstep;

std::string letters_of(std::uint32_t tag) {
    std::string letters;
    for (int shift = 24; shift >= 0; shift -= 8) letters += static_cast<char>(tag >> shift);
    return letters;
}

LOCKSTEP_PROPERTY(Guarded, Constant32, (std::uint32_t key)) { EXPECT_EQ(read_slot(key), key); }

LOCKSTEP_PROPERTY(Guarded, Constant64, (std::uint64_t stamp)) {
    EXPECT_TRUE(unix_ticks(stamp).has_value());
}

LOCKSTEP_PROPERTY(Guarded, ConstantsInARow, (const Device& device)) {
    EXPECT_GE(queue_depth(device), 1);
}

LOCKSTEP_PROPERTY(Guarded, Switch, (std::uint32_t tag)) {
    const std::string letters = letters_of(tag);
    EXPECT_EQ(chunk_name(tag).value_or(letters), letters);
}

LOCKSTEP_PROPERTY(Guarded, BytePrefix, (const std::string& bytes)) {
    EXPECT_EQ(load_blob(bytes), bytes);
}

LOCKSTEP_PROPERTY(Guarded, MemcmpPrefix, (const std::string& bytes)) {
    EXPECT_EQ(load_message(bytes), bytes);
}

LOCKSTEP_PROPERTY(Guarded, Keyword, (const std::string& text)) {
    EXPECT_EQ(load_setting(text), text);
}

LOCKSTEP_PROPERTY(Guarded, MagicInside, (const std::string& bytes)) {
    EXPECT_EQ(load_sector(bytes), bytes);
}

LOCKSTEP_PROPERTY(Guarded, EqualInRange, (std::uint64_t from, std::uint64_t to)) {
    EXPECT_EQ(transfer_imbalance(from, to), 0);
}

LOCKSTEP_PROPERTY(Guarded, Sum, (std::uint64_t offset, std::uint64_t length)) {
    EXPECT_EQ(bytes_burnt(offset, length), length);
}

LOCKSTEP_PROPERTY(Guarded, Transformed, (std::uint64_t word)) {
    const Scrambler scrambler{.mask = 0x9e37'79b9'7f4a'7c15, .offset = 1'000'003};
    EXPECT_TRUE(delivers(scrambler, word));
}

LOCKSTEP_PROPERTY(Guarded, TwelveMoves, ()) {
    Lock lock;
    const auto press = [&](const char* name, Button button) {
        return operation(name, [&lock, button] { lock.press(button); });
    };
    using enum Button;
    run_operations(
        {press("up", up), press("down", down), press("left", left), press("right", right),
         press("a", a), press("b", b), press("select", select), press("start", start)},
        [&] { EXPECT_FALSE(lock.is_open()); });
}

LOCKSTEP_AGREE(Three, DigitSum, plain_digit_sum, fast_digit_sum);

LOCKSTEP_PROPERTY(Speed, Tokenizer, (const std::string& text)) {
    EXPECT_LE(count_tokens(text), text.size());
}

}  // namespace
}  // namespace guarded
