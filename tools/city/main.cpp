#include "core/city/city_game.h"
#include "tools/app/cli/command_line.h"
#include "tools/city/commands/import_command.h"
#include "tools/city/commands/init_command.h"
#include "tools/city/commands/play_command.h"
#include "tools/city/commands/reach_command.h"

int main(int argc, char** argv) {
  using namespace lockstep;
#ifdef LOCKSTEP_HEADLESS
  return run_command_line(CityGame{}, argc, argv);
#else
  return run_command_line(CityGame{}, argc, argv,
                          {init_command(), play_command(), import_command(), reach_command()});
#endif
}
