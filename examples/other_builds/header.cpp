#include <cstdint>

// The planted bug is behind a number that only a guided search finds.
int header_size(std::uint32_t tag) { return tag == 0xcafe'd00d ? -1 : 8; }
