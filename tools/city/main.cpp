// The `lockstep` program: the harness's commands and the city's own, on the city.

#include "core/city/city_game.h"
#include "tools/app/cli/command_line.h"
#include "tools/app/viewer/page_files.h"
#include "tools/city/commands/import_command.h"
#include "tools/city/commands/init_command.h"
#include "tools/city/commands/play_command.h"
#include "tools/city/commands/reach_command.h"

namespace lockstep {

/// Returns the files of skin/. `lockstep_embed` defines it.
std::span<const EmbeddedFile> city_skin_files();

namespace {

class SkinnedCity final : public CityGame, public HasSkin {
 public:
  [[nodiscard]] std::span<const EmbeddedFile> skin_files() const override {
    return city_skin_files();
  }
};

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) {
  using namespace lockstep;
#ifdef LOCKSTEP_HEADLESS
  return run_command_line(SkinnedCity{}, argc, argv);
#else
  return run_command_line(SkinnedCity{}, argc, argv,
                          {init_command(), play_command(), import_command(), reach_command()});
#endif
}
