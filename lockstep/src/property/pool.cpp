#include <lockstep/pool.hpp>

#include <lockstep/detail/arguments.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"

#include <algorithm>
#include <stdexcept>

namespace lockstep::detail {

Handles::Handles() {
    // Otherwise one case would leave its handles to the next.
    if (CaseReport::current == nullptr)
        throw std::logic_error("a Pool was made outside a property's body");
    CaseReport::current->has_pool = true;
}

void Handles::note_added() {
    CallInHand& call = CaseReport::current->call;
    entries_.push_back({call.name + call.handles_made++ * (last_call_name + 1),
                        has_transcript() ? show_new_handle() : ""});
}

std::size_t Handles::draw(bool takes, std::source_location where) {
    CallInHand& call = CaseReport::current->call;
    std::vector<std::uint64_t> names;
    for (const Entry& it : entries_) {
        if (!it.is_taken) names.push_back(it.name);
    }
    const std::uint64_t name = draw_handle_name(names);
    if (names.empty() && call.is_drawing) throw NoHandle{};
    if (names.empty()) reject("an empty Pool", where);
    const auto place_of = [&](std::uint64_t wanted) {
        return std::find_if(entries_.rbegin(), entries_.rend(),
                            [&](const Entry& it) { return it.name == wanted && !it.is_taken; });
    };
    auto entry = place_of(name);
    if (entry == entries_.rend()) {
        // Its maker has been deleted. A call that has begun can only make do with another.
        call.is_void = call.is_void || call.is_drawing;
        entry = place_of(names.back());
    }
    entry->is_taken = takes;
    if (takes && call.is_drawing) call.taking_from.push_back(this);
    const auto place = static_cast<std::size_t>(entries_.rend() - entry - 1);
    if (has_transcript()) show_as(entry->shown_name, show_at(place));
    return place;
}

void Handles::end_draw() {
    if (!CaseReport::current->call.is_drawing) settle(true);
}

void Handles::settle(bool removes) {
    for (std::size_t place = entries_.size(); place-- > 0;) {
        if (!std::exchange(entries_[place].is_taken, false) || !removes) continue;
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(place));
        erase(place);
    }
}

}  // namespace lockstep::detail
