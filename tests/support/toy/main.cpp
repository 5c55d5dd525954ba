// The toy game with the whole command line. TOY_BUILD holds its `ToyBuild` as JSON.

#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "tests/support/toy/toy_game.h"
#include "tools/app/cli/command_line.h"
#include "tools/app/report/json.h"

int main(int argc, char** argv) {
  using namespace lockstep;
  const char* build = std::getenv("TOY_BUILD");  // NOLINT(concurrency-mt-unsafe): no threads yet
  const auto switches = from_value<ToyBuild>(parse_json(build != nullptr ? build : "{}"));
  if (switches.own_thread) {
    std::thread([] { pause(); }).detach();
  }
  return run_command_line(*make_toy_game(switches), argc, argv);
}
