#include "tools/cli/city/city_vocabulary.h"
#include "tools/cli/city/import_command.h"
#include "tools/cli/city/init_command.h"
#include "tools/cli/city/play_command.h"
#include "tools/cli/city/reach_command.h"
#include "tools/cli/command_line.h"

int main(int argc, char** argv) {
  using namespace lockstep;
#ifdef LOCKSTEP_HEADLESS
  return run_command_line(CityGame{}, argc, argv);
#else
  return run_command_line(CityWithVocabulary{}, argc, argv,
                          {init_command(), play_command(), import_command(), reach_command()});
#endif
}
