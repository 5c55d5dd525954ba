// Runs the city with nothing but `core`, and prints the hashes of every tick: a line each, of the
// tick and the hashes of the simulation, the AI and the observation.
// Usage: hash_runs RUNS    where `golden_runs dump` wrote RUNS

#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>

#include "core/city/city_game.h"
#include "core/contract/byte_cursor.h"
#include "core/contract/from_value.h"
#include "core/contract/hasher.h"
#include "tests/windows/flat_run.h"

namespace lockstep {
namespace {

Type unflatten(const std::vector<FlatType>& nodes, std::size_t& next) {
  const FlatType& node = nodes.at(next++);
  Type type{node.kind, node.names};
  for (std::uint32_t child = 0; child < node.children; ++child) {
    type.children.push_back(unflatten(nodes, next));
  }
  return type;
}

RunSpec spec_of(const FlatRun& run, const Game& game) {
  RunSpec spec;
  spec.seed = run.seed;
  spec.setup = {game.setup_type(), run.setup};
  std::size_t next = 0;
  spec.input_type = unflatten(run.input_type, next);
  for (const FlatOverride& each : run.overrides) {
    spec.overrides[each.key] = each.value;
  }
  return spec;
}

void print_hashes(const FlatRun& run, const Game& game) {
  const auto simulation = game.start(spec_of(run, game));
  Hasher hasher(*simulation);
  for (std::size_t tick = 0; tick <= run.inputs.size(); ++tick) {
    if (tick > 0) {
      simulation->step(run.inputs[tick - 1]);
    }
    const TickHashes hashes = hasher.update();
    std::cout << tick << ' ' << hashes.sim << ' ' << hashes.ai << ' ' << hashes.observation << '\n';
  }
}

void hash_runs(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw Error(path + ": cannot be read");
  }
  const Bytes bytes(std::istreambuf_iterator<char>(file), {});
  const CityGame game;
  for (ByteCursor cursor(bytes); cursor.left() > 0;) {
    const ByteView packed = cursor.take(cursor.number<std::uint32_t>());
    print_hashes(from_value<FlatRun>(decode(type_of<FlatRun>(), packed), "run"), game);
  }
}

}  // namespace
}  // namespace lockstep

int main(int count, char** words) {
  if (count != 2) {
    std::cerr << "Usage: hash_runs RUNS\n";
    return 2;
  }
  try {
    std::ios::sync_with_stdio(false);
    lockstep::hash_runs(words[1]);
    return std::cout.flush() ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << "hash_runs: " << error.what() << '\n';
    return 2;
  }
}
