// Every benchmark in the folder `grids` of LOCKSTEP_TEST_DATA, in the Moving AI Lab's format.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/world/nav/grid_steps.h"

namespace lockstep {
namespace {

/// A map inside a border of closed cells, so that a step needs no other check.
struct OctileMap {
  std::uint32_t stride = 0;
  std::vector<std::uint8_t> open;
  SearchNode goal = 0;

  explicit OctileMap(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string word;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    file >> word >> word >> word >> height >> word >> width >> word;
    stride = width + 2;
    open.resize(std::size_t{stride} * (height + 2));
    for (std::uint32_t row = 0; row < height && file >> word; ++row) {
      for (std::uint32_t column = 0; column < width; ++column) {
        open[node_at(column, row)] = word.at(column) == '.' || word.at(column) == 'G' ? 1 : 0;
      }
    }
  }

  [[nodiscard]] SearchNode node_at(std::uint32_t column, std::uint32_t row) const {
    return SearchNode{row + 1} * stride + column + 1;
  }

  [[nodiscard]] bool is_goal(SearchNode node) const { return node == goal; }

  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    const auto from = static_cast<std::uint32_t>(node);
    const auto to = static_cast<std::uint32_t>(goal);
    return octile_cost(static_cast<std::int32_t>(from % stride - to % stride),
                       static_cast<std::int32_t>(from / stride - to / stride));
  }

  template <class Visit>
  void for_each_edge(SearchNode node, Visit&& visit) const {
    const auto step = [&](SearchNode from, std::size_t side) {
      const SearchNode next =
          from + grid_steps[side].east + std::int64_t{stride} * grid_steps[side].north;
      return open[next] != 0 ? next : no_node;
    };
    for_each_neighbour(node, step, [&](std::size_t direction, SearchNode next) {
      visit(next, step_cost(direction));
    });
  }
};

/// Returns how many problems the file had.
int solve_all(const std::filesystem::path& problems) {
  OctileMap map(std::filesystem::path(problems).replace_extension());
  const auto cells = static_cast<std::uint32_t>(map.open.size());
  AStar astar(cells);
  std::ifstream file(problems);
  std::string word;
  std::getline(file, word);
  std::array<std::uint32_t, 4> ends{};
  double optimal = 0.0;
  int count = 0;
  while (file >> word >> word >> word >> word >> ends[0] >> ends[1] >> ends[2] >> ends[3] >>
         optimal) {
    ++count;
    map.goal = map.node_at(ends[2], ends[3]);
    const SearchResult found = astar.search(map, map.node_at(ends[0], ends[1]), cells);
    EXPECT_EQ(found.outcome, SearchOutcome::complete) << problems << ", problem " << count;
    EXPECT_NEAR(static_cast<double>(found.cost) / straight_step_cost, optimal, 0.001)
        << problems << ", problem " << count;
  }
  EXPECT_TRUE(file.eof()) << problems << " is not read to its end";
  return count;
}

TEST(GridBenchmarks, EveryOptimalLengthIsReproduced) {
  const char* folder = std::getenv("LOCKSTEP_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to a folder with benchmarks in grids/";
  }
  int solved = 0;
  for (const auto& entry : std::filesystem::directory_iterator(std::string(folder) + "/grids")) {
    solved += entry.path().extension() == ".scen" ? solve_all(entry.path()) : 0;
  }
  EXPECT_GT(solved, 0);
}

}  // namespace
}  // namespace lockstep
