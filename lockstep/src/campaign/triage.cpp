#include "lockstep/src/campaign/triage.hpp"

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

bool awaits_shrinking(const Finding& finding) {
    return finding.status == Status::open && !finding.shrunk_in;
}

const char* replay_verdict(Status status) {
    switch (status) {
        case Status::open: return "still fails";
        case Status::flaky: return "flaky; it did not fail this time";
        case Status::fixed: return "fixed";
        case Status::unchecked: break;
    }
    return "cannot be replayed by this build";
}

}  // namespace

void Triage::replay_earlier(const std::function<Limits(const Limits&)>& adjust) {
    // A finding whose folder the user has deleted starts again from nothing.
    std::erase_if(store_.state().occurrences, [&](const auto& count) {
        return std::ranges::none_of(store_.findings(), [&](const FiledFinding& filed) {
            return filed.folder.filename() == count.first;
        });
    });
    for (std::size_t i = 0, earlier = store_.findings().size(); i < earlier; ++i) {
        FiledFinding filed = store_.findings()[i];  // a copy, so that Ctrl-C leaves it as it was
        Finding& it = filed.finding;
        it.limits = adjust(it.limits);
        std::vector<Finding> others = reassess(game_named(games_, it.game), it);
        print_note(printable(
            fmt::format("earlier finding {} {} {}: {}", it.game, it.engine, it.property,
                        others.empty() ? replay_verdict(it.status) : "now fails in another way")));
        // These first: their cases are done, so nothing else would find them again.
        for (Finding& other : others) record(std::move(other), filed.case_number);
        store_.save(store_.findings()[i] = std::move(filed));
    }
    uncounted_.clear();
}

void Triage::record(Finding finding, std::uint64_t number) {
    FiledFinding fresh{std::move(finding), number, {}};
    fresh.folder = finding_folder(store_.contents().path, fresh.finding);
    uncounted_.push_back(fresh.folder.filename());

    FiledFinding* const known = find(fresh.folder);
    if (known == nullptr) {
        file(store_.findings().emplace_back(std::move(fresh)));
        return;
    }
    const Finding& kept = known->finding;
    // The lowest case is the one to shrink, whichever worker reached its failure first.
    if (awaits_shrinking(kept) && number < known->case_number) {
        store_.save(*known = std::move(fresh));
    } else if (kept.status == Status::fixed || kept.status == Status::unchecked) {
        file(*known = std::move(fresh));
    } else if (kept.status == Status::flaky ||
               (kept.shrunk_in && fresh.finding.input.size < kept.input.size)) {
        rivals_.try_emplace(known->folder, std::move(fresh));
    }
}

void Triage::commit_counts() {
    for (const std::string& name : uncounted_) ++store_.state().occurrences[name];
    uncounted_.clear();
}

void Triage::settle() {
    for (FiledFinding& filed : store_.findings()) {
        if (awaits_shrinking(filed.finding)) settle_new(filed);
    }
    for (auto& [folder, rival] : std::exchange(rivals_, {})) {
        settle_rival(*find(folder), std::move(rival));
    }
}

FiledFinding* Triage::find(const Path& folder) {
    const auto found = std::ranges::find(store_.findings(), folder, &FiledFinding::folder);
    return found == store_.findings().end() ? nullptr : &*found;
}

void Triage::file(FiledFinding& filed) {
    store_.save(filed);
    const std::string title = headline(filed.finding);
    print_note(fmt::format("found in case {}: {}\n  {}", filed.case_number,
                           title.substr(0, title.find('\n')),
                           filed.on_disk ? "saved in " + path_text(filed.folder) : "not saved"));
}

void Triage::settle_new(FiledFinding& filed) {
    store_.save_state();  // shrinking may take a while
    const ErasedGame& game = require_game(games_, filed.finding.game);
    if (confirm(game, filed.finding)) {
        store_.save(filed);
        shrink_finding(game, filed.finding);
    } else {
        filed.finding.status = Status::flaky;
    }
    store_.save(filed);
}

void Triage::settle_rival(FiledFinding& filed, FiledFinding rival) {
    const ErasedGame& game = require_game(games_, filed.finding.game);
    if (confirm(game, rival.finding)) {
        file(filed = std::move(rival));
        settle_new(filed);
    } else if (filed.finding.status == Status::flaky &&
               rival.finding.input.size < filed.finding.input.size) {
        rival.finding.status = Status::flaky;
        store_.save(filed = std::move(rival));
    }
}

}  // namespace lockstep::detail
