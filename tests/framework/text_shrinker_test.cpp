#include "lockstep/src/check/text/text_shrinker.hpp"

#include <lockstep/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

namespace lockstep::detail {
namespace {

using Row = std::vector<int>;
using Rows = std::vector<Row>;

std::string text_of(const Rows& rows) {
    std::string text;
    for (const Row& row : rows) {
        for (const int& it : row) text += (&it == row.data() ? "" : " ") + std::to_string(it);
        text += '\n';
    }
    return text;
}

// As strict about spaces as a contest's validator. It throws for what is illegal.
class Scanner {
public:
    explicit Scanner(const std::string& text) : stream_(text) {}

    static void require(bool condition) {
        if (!condition) throw std::invalid_argument("illegal");
    }
    std::string line() {
        std::string text;
        require(std::getline(stream_, text) && !stream_.eof());
        return text;
    }
    Row row(int width, int low, int high) {
        const std::string text = line();
        std::istringstream words(text);
        Row numbers;
        for (int it = 0; words >> it; numbers.push_back(it)) require(it >= low && it <= high);
        require(std::ssize(numbers) == width && text_of({numbers}) == text + '\n');
        return numbers;
    }
    void end() { require(stream_.peek() == EOF); }

private:
    std::istringstream stream_;
};

// `fails` reads an input, and says whether it shows the bug.
std::string shrunk(std::string text, const std::function<bool(Scanner&)>& fails) {
    std::size_t tries = 0;
    const auto try_texts = [&](const std::vector<std::string>& texts) {
        TextsTried tried;
        for (std::size_t i = 0; i < texts.size() && !tried.failing; ++i, ++tries) {
            try {
                Scanner input(texts[i]);
                const bool failed = fails(input);
                input.end();
                tried.any_legal = true;
                if (failed) tried.failing = i, text = texts[i];
            } catch (const std::invalid_argument&) {
                continue;
            }
        }
        return tries < 3000 ? std::optional(tried) : std::nullopt;
    };
    shrink_text(text, try_texts, 1);
    return text;
}

class TextShrinker : public testing::Test {
protected:
    int any(int low, int high) { return random_.between(low, high); }
    Row any_row(std::size_t width, int low, int high) {
        Row row(width);
        for (int& it : row) it = any(low, high);
        return row;
    }

private:
    Random random_{1};
};

TEST_F(TextShrinker, cuts_a_count_with_both_lists_that_it_counts) {
    const Rows rows = {{300}, any_row(300, 1, 999), any_row(300, 1, 999)};
    const auto fails = [](Scanner& in) {
        const int count = in.row(1, 1, 300)[0];
        const int most = std::ranges::max(in.row(count, 1, 999));
        return most > 900 && std::ranges::max(in.row(count, 1, 999)) > 500;
    };
    EXPECT_EQ(shrunk(text_of(rows), fails), "1\n901\n501\n");
}

TEST_F(TextShrinker, keeps_one_of_several_cases) {
    Rows rows = {{40}};
    for (int i = 0; i < 40; ++i) {
        rows.push_back({i % 9 + 1});
        rows.push_back(any_row(static_cast<std::size_t>(i % 9 + 1), i == 25 ? -9 : 1, 3));
    }
    const auto fails = [](Scanner& in) {
        int least = 0;
        for (int left = in.row(1, 1, 40)[0]; left > 0; --left) {
            least = std::min(least, std::ranges::min(in.row(in.row(1, 1, 9)[0], -9, 9)));
        }
        return least < 0;
    };
    EXPECT_EQ(shrunk(text_of(rows), fails), "1\n1\n-1\n");
}

TEST_F(TextShrinker, cuts_a_square_grids_row_with_its_column) {
    const auto fails = [](Scanner& in) {
        const auto side = static_cast<std::size_t>(in.row(1, 1, 9)[0]);
        std::string cells;
        for (std::size_t i = 1; i <= side; ++i)
            Scanner::require((cells += in.line()).size() == i * side);
        Scanner::require(std::ranges::count(cells, 'S') == 1);
        return cells.find('#') < cells.find('S');
    };
    EXPECT_EQ(shrunk("5\n.#..#\n#..#.\n..#S.\n.#...\n##..#\n", fails), "2\n..\n#S\n");
}

TEST_F(TextShrinker, keeps_a_tree_connected) {
    Rows rows = {{500}};
    for (int node = 500; node > 1; --node) rows.push_back({node, any(1, node - 1)});
    const auto fails = [](Scanner& in) {
        const int nodes = in.row(1, 1, 500)[0];
        Row part(501);
        Row degree(501);
        std::iota(part.begin(), part.end(), 0);
        for (int i = 1; i < nodes; ++i) {
            const Row edge = in.row(2, 1, nodes);
            const auto [one, other] = std::pair<std::size_t, std::size_t>(edge[0], edge[1]);
            Scanner::require(part[one] != part[other]);
            std::ranges::replace(part, int{part[one]}, int{part[other]});
            ++degree[one], ++degree[other];
        }
        return std::ranges::max(degree) >= 3;
    };
    EXPECT_TRUE(shrunk(text_of(rows), fails).starts_with("4\n"));
}

TEST_F(TextShrinker, keeps_a_permutation_whole) {
    const auto fails = [](Scanner& in) {
        const int count = in.row(1, 1, 12)[0];
        const Row order = in.row(count, 1, count);
        Scanner::require(std::set(order.begin(), order.end()).size() == order.size());
        return !std::ranges::is_sorted(order);
    };
    EXPECT_EQ(shrunk("12\n3 9 12 1 7 5 11 2 8 4 10 6\n", fails), "2\n2 1\n");
}

TEST_F(TextShrinker, moves_queries_with_the_array) {
    Rows rows = {{200, 200}, any_row(200, 0, 9999)};
    for (int i = 0; i < 200; ++i) rows.push_back({any(1, 100), any(100, 200)});
    const auto fails = [](Scanner& in) {
        const Row counts = in.row(2, 1, 200);
        const Row values = in.row(counts[0], 0, 9999);
        int most = 0;
        for (int i = 0; i < counts[1]; ++i) {
            const Row range = in.row(2, 1, counts[0]);
            Scanner::require(range[0] <= range[1]);
            most = std::max(most,
                            std::reduce(&values.front() + range[0] - 1, values.data() + range[1]));
        }
        return most > 9999;
    };
    const std::string smallest = shrunk(text_of(rows), fails);
    EXPECT_TRUE(smallest.starts_with("2 1\n") && smallest.ends_with("\n1 2\n")) << smallest;
}

TEST_F(TextShrinker, shortens_a_word_with_its_length_and_keeps_decimal_places) {
    const auto fails = [](Scanner& in) {
        const int length = in.row(1, 1, 99)[0];
        const std::string word = in.line();
        const std::string real = in.line();
        Scanner::require(std::ssize(word) == length && real.size() > 3 && real.end()[-3] == '.');
        return word.find("ca") != std::string::npos;
    };
    EXPECT_EQ(shrunk("11\nabracadabra\n31.25\n", fails), "2\nca\n0.00\n");
}

TEST_F(TextShrinker, offers_nothing_once_the_budget_is_spent) {
    int calls = 0;
    shrink_text("3\n1 2 3\n", [&](const auto&) { return ++calls, std::optional<TextsTried>(); }, 1);
    EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace lockstep::detail
