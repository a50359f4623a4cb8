#include "lockstep/src/solution/program_answers.hpp"

#include "lockstep/src/execute/program_under_test.hpp"

namespace lockstep::detail {

void for_each_answer(const Executor& executor, const std::vector<TestCase>& inputs,
                     const std::vector<std::size_t>& chosen, Budget& budget,
                     const std::function<void(std::size_t, const Outcome&)>& visit) {
    const auto make = [&](std::uint64_t i) { return inputs[chosen[i]].value(*executor.game); };
    const Task task{numbered(chosen.size(), make), {.engines = {}, .only = verdict::wrong_answer}};
    for (Search search({executor, task, chosen.size()}, 0, budget);
         const auto it = search.next();) {
        visit(chosen[it->index()], *it);
    }
}

}  // namespace lockstep::detail
