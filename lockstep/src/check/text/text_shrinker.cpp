#include "lockstep/src/check/text/text_shrinker.hpp"

#include <lockstep/detail/hash.hpp>

#include "lockstep/src/check/text/sampler.hpp"
#include "lockstep/src/check/text/values.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"
#include "lockstep/src/shrink/shrink_driver.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <unordered_set>
#include <utility>

namespace lockstep::detail {
namespace text_edits {
namespace {

using choice_edits::BudgetSpent;

// How far one cut has got. First it keeps only a few items. Then it removes chunks, from the end to
// the start, and halves their size.
struct Progress {
    std::size_t few = 0;           // tries of the first stage
    std::size_t chunk = SIZE_MAX;  // 0 once it is done
    std::size_t end = SIZE_MAX;
    bool has_kept_named = false;
    std::size_t refusals = 0;  // by the validator, in a row
    bool is_proven = false;    // it has made a legal text

    // The items to remove next.
    std::optional<std::vector<bool>> next(const Document& document, const Cut& cut) {
        if (!std::exchange(has_kept_named, true) && !cut.references.empty()) {
            std::vector<bool> gone = cut.named(document);
            const auto named = static_cast<std::size_t>(std::ranges::count(gone, true));
            gone.flip();
            if (named > 0 && 2 * named <= cut.items) return gone;
        }
        // Not the fewest first: a format's lower limits would make a right guess look wrong.
        for (constexpr std::array<std::size_t, 6> sizes = {4, 32, 2, 1, 256, 4096};
             few < sizes.size();) {
            if (const std::size_t kept = sizes.at(few++); 4 * kept <= cut.items)
                return cut.all_but(document, kept);
        }
        if (cut.is_sparse()) {
            chunk = 0;
        } else if (end == 0 || chunk > (cut.items + 1) / 2) {
            chunk = end == 0 && chunk <= 1 ? 0 : (std::min(chunk, cut.items) + 1) / 2;
            end = SIZE_MAX;
        }
        if (chunk == 0) return std::nullopt;
        end = std::min(end, cut.items);
        const std::size_t begin = end - std::min(end, chunk);
        std::vector<bool> gone(cut.items);
        for (; end > begin; --end) gone[end - 1] = true;
        return gone;
    }
};

class TextShrinker {
public:
    TextShrinker(std::string failing, const TryTexts& try_texts, std::size_t jobs)
        : try_texts_(try_texts),
          jobs_(jobs),
          sampler_(failing, [this](const Cut& it) { return progress_[it.name].is_proven; }) {
        seen_.insert(hash_text(0, failing));
        adopt(std::move(failing));
    }

    // The dearer efforts wait until the cheaper ones find nothing.
    void run() {
        constexpr std::array<std::size_t, 3> patience = {60, 400, 0};
        for (std::size_t effort = 0; effort < patience.size();) {
            const std::shared_ptr<const Document> before = document_;
            if (patience.at(effort) > 0) {
                while (cut_items(patience.at(effort)) || drop_cases()) {
                }
            }
            const std::shared_ptr<const Document> cut = document_;
            lower_values(effort);
            if (effort == 1 && document_ == before) try_samples();
            effort = document_ == (effort == 0 ? cut : before) ? effort + 1 : 0;
        }
    }

private:
    void adopt(std::string text) {
        document_ = std::make_shared<const Document>(std::move(text));
        cuts_.reset();
        // Each try forks this process, which takes longer the more memory it has.
        malloc_trim(0);
    }

    bool is_new(const std::string& text) { return seen_.insert(hash_text(0, text)).second; }

    TextsTried attempt(std::vector<std::string> texts) {
        if (texts.empty()) return {};
        const auto tried = try_texts_(texts);
        if (!tried) throw BudgetSpent{};
        if (!tried->failing) return *tried;
        for (std::size_t i = *tried->failing + 1; i < texts.size(); ++i) {
            seen_.erase(hash_text(0, texts[i]));
        }
        adopt(std::move(texts[*tried->failing]));
        return *tried;
    }

    // The cut that promises most for a run. Null when all are done.
    const Cut* best_cut(bool only_proven) {
        constexpr std::size_t most_refusals = 12;
        if (!cuts_) cuts_ = guess_cuts(*document_);
        const Cut* best = nullptr;
        double most = 0;
        for (const Cut& cut : *cuts_) {
            const Progress& it = progress_[cut.name];
            if (it.chunk == 0 || (!it.is_proven && (only_proven || it.refusals >= most_refusals)))
                continue;
            const double share =
                static_cast<double>(std::min(it.chunk, cut.items)) / static_cast<double>(cut.items);
            const auto refusals = static_cast<double>(1 + it.refusals);
            const double promise =
                cut.weight(*document_) * share /
                (it.is_proven ? std::min(refusals, 4.0) / 4 : refusals * refusals) / cut.doubt;
            if (promise > std::exchange(most, std::max(most, promise))) best = &cut;
        }
        return best;
    }

    void take_turn(const Cut& cut) {
        constexpr std::size_t most_texts = 8;
        constexpr std::size_t small = 1 << 14;
        Progress& progress = progress_[cut.name];
        const std::size_t wanted = std::max(jobs_, document_->text.size() < small ? most_texts : 2);
        std::vector<std::string> texts;
        std::vector<Progress> after;
        for (std::size_t i = 0; i < wanted; ++i) {
            const auto gone = progress.next(*document_, cut);
            if (!gone) break;
            std::string text = apply(*document_, cut, *gone);
            if (!is_new(text)) continue;
            texts.push_back(std::move(text));
            after.push_back(progress);
        }
        const std::size_t count = texts.size();
        const auto [failing, any_legal] = attempt(std::move(texts));
        if (failing) progress = after[*failing];
        refused_ = failing ? 0 : refused_ + (any_legal ? 0 : count);
        progress.is_proven = progress.is_proven || any_legal;
        // A cut that only repeats others gives way to them.
        progress.refusals = any_legal ? 0 : progress.refusals + std::max<std::size_t>(count, 1);
    }

    // After `patience` illegal texts, it keeps to the cuts that have made a legal one.
    bool cut_items(std::size_t patience) {
        refused_ = 0;
        const std::size_t before = document_->text.size();
        for (auto& [name, it] : progress_) it = {.is_proven = it.is_proven};
        // Samples cost little beside the runs of a large input that will not halve.
        constexpr std::size_t large = 1000;
        std::size_t turns = 0;
        for (std::size_t size = before; const Cut* const cut = best_cut(refused_ >= patience);) {
            take_turn(*cut);
            if (2 * document_->text.size() <= size) {
                size = document_->text.size();
                turns = 0;
            }
            ++turns;
            if (turns >= 16 && std::has_single_bit(turns) && document_->tokens.size() > large)
                try_samples();
        }
        return document_->text.size() < before;
    }

    void try_samples() {
        constexpr int batches = 12;
        constexpr int samples_in_a_batch = 8;
        for (int batch = 0; batch < batches; ++batch) {
            std::vector<std::string> texts;
            for (int i = 0; i < samples_in_a_batch; ++i) {
                auto text = sampler_.sample(document_->tokens.size());
                if (text && is_new(*text)) texts.push_back(std::move(*text));
            }
            if (texts.empty() || attempt(std::move(texts)).failing) return;
        }
    }

    // For test cases of a format that no layout explains: each begins with a line like the first's.
    bool drop_cases() {
        constexpr std::size_t most_starts = 24;
        const Document& input = *document_;
        const std::size_t lines = input.lines.size();
        if (lines < 3 || input.lines[0].width != 1 || input.tokens[0].number < 2) return false;
        Indices starts;
        for (std::size_t i = 1; i < lines && starts.size() < most_starts; ++i) {
            if (input.lines[i].width == input.lines[1].width) starts.push_back(i);
        }
        starts.push_back(lines);
        std::vector<std::string> texts;
        for (const bool keeps_it : {true, false}) {
            for (std::size_t span = 1; span < std::min<std::size_t>(starts.size(), 6); ++span) {
                for (std::size_t i = 0; i + span < starts.size(); ++i) {
                    Draft draft(input);
                    draft.set(0, keeps_it ? 1 : *input.tokens[0].number - 1);
                    for (std::size_t line = 1; line < lines; ++line) {
                        if ((line >= starts[i] && line < starts[i + span]) != keeps_it)
                            draft.drop_line(line);
                    }
                    if (std::string text = draft.text(); is_new(text))
                        texts.push_back(std::move(text));
                    if (texts.size() * input.text.size() > 1 << 20 &&
                        attempt(std::exchange(texts, {})).failing)
                        return true;
                }
            }
        }
        return attempt(std::move(texts)).failing.has_value();
    }

    void lower_values(std::size_t effort) {
        const std::shared_ptr<const Document> start = document_;
        const TextValues values(*start, effort > 0);
        Values best = values.record().values();
        const Replay replay = [&](const Values& wanted) {
            Replayed replayed{values.record()};
            Values fitted;
            for (Choice& choice : replayed.record.choices) {
                const std::size_t i = fitted.size();
                choice.value =
                    i < wanted.size() && choice.allows(wanted[i]) ? wanted[i] : choice.simplest();
                fitted.push_back(choice.value);
            }
            std::string text = values.text(fitted);
            replayed.fails = choice_edits::comes_before(fitted, best) && is_new(text) &&
                             attempt({std::move(text)}).failing;
            if (replayed.fails) best = fitted;
            return replayed;
        };
        lower_choices(values.record(), replay, effort > 1);
    }

    const TryTexts& try_texts_;
    std::size_t jobs_;
    std::shared_ptr<const Document> document_;
    std::optional<std::vector<Cut>> cuts_;
    std::map<std::string, Progress> progress_;
    Sampler sampler_;
    std::size_t refused_ = 0;  // since the last success
    std::unordered_set<std::uint64_t> seen_;
};

}  // namespace
}  // namespace text_edits

void shrink_text(std::string failing, const TryTexts& try_texts, std::size_t jobs) {
    try {
        text_edits::TextShrinker(std::move(failing), try_texts, jobs).run();
    } catch (const choice_edits::BudgetSpent&) {
        return;
    }
}

}  // namespace lockstep::detail
