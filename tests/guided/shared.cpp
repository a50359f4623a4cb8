#include "code.hpp"

bool guided::is_keyword(const std::string& text) { return text == "co_await"; }
