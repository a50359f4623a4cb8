#include <cstdlib>
#include <string_view>

int kind_of(std::string_view text) {
    if (text == "a seed") return 1;
    if (text == "crash") std::abort();
    if (text == "in no seed") {
        return 2;  // never reached
    }
    return 0;
}
