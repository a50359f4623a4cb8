#pragma once

#include <lockstep/detail/framework.hpp>

// The adapters that this program holds.
namespace lockstep::detail {

const std::vector<Adapter>& all_adapters();

// With the assertions of every framework going to the case in hand.
void host_in_adapters(const std::function<void()>& work);

// Throws InputError if the program holds a framework whose assertions a case would not see.
void require_adapters();

}  // namespace lockstep::detail
