#include "lockstep/src/campaign/triage.hpp"

#include "lockstep/src/core/catalogue.hpp"
#include "lockstep/src/finding/finding_text.hpp"
#include "lockstep/src/text/terminal.hpp"
#include "lockstep/src/text/unicode.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

bool awaits_shrinking(const Finding& finding) {
    return finding.status == Status::open && !finding.shrunk_in;
}

const char* replay_verdict(Status status) {
    switch (status) {
        case Status::open: return "still fails";
        case Status::flaky: return "flaky, and passed this time";
        case Status::fixed: return "fixed";
        case Status::unchecked: break;
    }
    return "cannot be replayed by this build";
}

}  // namespace

void Triage::replay_earlier() {
    for (FiledFinding& filed : store_.findings()) {
        Finding finding = filed.finding;  // a copy, so that Ctrl-C leaves it as it was
        finding.limits = limits_;
        reassess(game_named(games_, finding.game), finding);
        filed.finding = std::move(finding);
        store_.save(filed);
        const Finding& it = filed.finding;
        print_note(printable(fmt::format("earlier finding {} {} {}: {}", it.game, it.engine,
                                         it.property, replay_verdict(it.status))));
    }
}

void Triage::record(const ErasedGame& game, const AnyCase& input, std::uint64_t number,
                    const Failure& failure) {
    FiledFinding fresh{make_finding(game, input, failure, limits_), number, {}};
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
