// The two ends of a check of the goldens by a build that has only `core`. See core/hash_runs.cpp.
// Usage: golden_runs dump GOLDEN... >RUNS
//        golden_runs compare GOLDEN... <HASHES    exits 1 if a golden's hashes differ

#include <exception>
#include <iostream>

#include "core/city/city_game.h"
#include "replayer/playback/playback.h"
#include "tests/windows/flat_run.h"

namespace lockstep {
namespace {

void flatten(const Type& type, std::vector<FlatType>& nodes) {
  nodes.push_back({type.kind, type.names, static_cast<std::uint32_t>(type.children.size())});
  for (const Type& child : type.children) {
    flatten(child, nodes);
  }
}

void dump(Reader& golden, const Game& game) {
  const RunSpec spec = recorded_spec(golden.header(), game);
  FlatRun run{.seed = spec.seed, .setup = spec.setup.bytes};
  for (const auto& [key, value] : spec.overrides) {
    run.overrides.push_back({key, value});
  }
  flatten(spec.input_type, run.input_type);
  while (const TickRecord* record = golden.next()) {
    if (record->tick > 0) {
      run.inputs.push_back(record->input);
    }
  }
  for (const std::uint8_t byte : pack(pack(run))) {
    std::cout.put(static_cast<char>(byte));
  }
}

TickHashes read_hashes(Tick expected) {
  Tick tick = 0;
  TickHashes hashes;
  if (!(std::cin >> tick >> hashes.sim >> hashes.ai >> hashes.observation) || tick != expected) {
    throw Error("the hashes of tick " + std::to_string(expected) + " are missing");
  }
  return hashes;
}

/// Reads one run's hashes, and returns the first tick at which they are not the golden's.
std::optional<Tick> first_difference(Reader& golden) {
  std::optional<Tick> first;
  HashChain chain;
  while (const TickRecord* record = golden.next()) {
    const TickHashes hashes = read_hashes(record->tick);
    chain.add(hashes);
    const bool same = (golden.header().is_compact ? shortened(hashes) : hashes) == record->hashes &&
                      record->chain.value_or(chain) == chain;
    if (!same && !first) {
      first = record->tick;
    }
  }
  return first;
}

int run_on_goldens(bool is_dump, const std::vector<std::string>& paths) {
  const CityGame game;
  std::size_t differing = 0;
  std::size_t ticks = 0;
  for (const std::string& path : paths) {
    Reader golden(path);
    with_path_context(path, [&] {
      if (is_dump) {
        dump(golden, game);
      } else if (const std::optional<Tick> tick = first_difference(golden)) {
        std::cout << path << ": differs by tick " << *tick << '\n';
        ++differing;
      }
      const Ending& ending = golden.read_to_end();
      if (!ending.complete()) {
        throw Error(ending.damage);
      }
      ticks += ending.last_tick;
    });
  }
  if (!is_dump) {
    std::cout << differing << " of " << paths.size() << " goldens differ, in " << ticks
              << " ticks\n";
  }
  if (!std::cout.flush()) {
    throw Error("cannot write to stdout");
  }
  return differing == 0 ? 0 : 1;
}

}  // namespace
}  // namespace lockstep

int main(int count, char** words) {
  const std::string_view command = count > 2 ? words[1] : "";
  if (command != "dump" && command != "compare") {
    std::cerr << "Usage: golden_runs dump|compare GOLDEN...\n";
    return 2;
  }
  try {
    std::ios::sync_with_stdio(false);
    return lockstep::run_on_goldens(command == "dump", {words + 2, words + count});
  } catch (const std::exception& error) {
    std::cerr << "golden_runs: " << error.what() << '\n';
    return 2;
  }
}
