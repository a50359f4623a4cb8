// The body of examples/parser, for libFuzzer. The last byte says which allocation fails, and the
// one before it whether to indent.

#include <cJSON.h>

#include <cstdint>
#include <cstdlib>
#include <initializer_list>

namespace {

int blocks = 0;
int until_fault = 0;

void* allocate(std::size_t size) {
    return --until_fault == 0 ? nullptr : (++blocks, std::malloc(size));
}

void release(void* block) {
    blocks -= block != nullptr ? 1 : 0;
    std::free(block);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    cJSON_Hooks hooks{allocate, release};
    cJSON_InitHooks(&hooks);
    blocks = 0;
    until_fault = data[size - 1];
    cJSON* const value = cJSON_ParseWithLength(reinterpret_cast<const char*>(data), size - 2);
    char* const printed =
        data[size - 2] % 2 == 1 ? cJSON_Print(value) : cJSON_PrintUnformatted(value);
    cJSON* const again = cJSON_Parse(printed);
    if (again != nullptr && cJSON_GetArraySize(again) != cJSON_GetArraySize(value)) std::abort();
    for (cJSON* const it : {value, again}) cJSON_Delete(it);
    cJSON_free(printed);
    if (blocks != 0) std::abort();
    return 0;
}
