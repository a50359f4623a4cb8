#include <atomic>

void add_carelessly(std::atomic<int>& count) { count = count + 1; }
