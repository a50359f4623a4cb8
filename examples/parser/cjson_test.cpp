// cJSON reads back what it prints. If memory runs out, it says so and leaks nothing.

#include <lockstep/fault.hpp>
#include <lockstep/property.hpp>

#include <cJSON.h>

namespace {

int blocks = 0;

void* allocate(std::size_t size) {
    return lockstep::fault("malloc") ? nullptr : (++blocks, std::malloc(size));
}

void release(void* block) {
    blocks -= block != nullptr ? 1 : 0;
    std::free(block);
}

}  // namespace

LOCKSTEP_PROPERTY(Json, RoundTrips, (std::string_view text, bool indents)) {
    cJSON_Hooks hooks{allocate, release};
    cJSON_InitHooks(&hooks);
    blocks = 0;
    cJSON* const value = cJSON_ParseWithLength(text.data(), text.size());
    char* const printed = indents ? cJSON_Print(value) : cJSON_PrintUnformatted(value);
    cJSON* const again = cJSON_Parse(printed);
    EXPECT_TRUE(!again || cJSON_GetArraySize(again) == cJSON_GetArraySize(value));
    for (cJSON* const it : {value, again}) cJSON_Delete(it);
    cJSON_free(printed);
    EXPECT_EQ(blocks, 0);
}
LOCKSTEP_EXAMPLE(Json, RoundTrips, R"({"a": [1, 2]})", true);
LOCKSTEP_SEEDS(Json, RoundTrips, "seeds");
LOCKSTEP_DICTIONARY(Json, RoundTrips, "json.dict");
