// The `lockstep` program: the harness's commands and the city's own, on the city.

#include <malloc.h>

#include "core/city/city_game.h"
#include "tools/app/cli/command_line.h"
#include "tools/app/viewer/page_files.h"
#include "tools/city/commands/import_command.h"
#include "tools/city/commands/init_command.h"
#include "tools/city/commands/play_command.h"
#include "tools/city/commands/reach_command.h"
#include "tools/city/level_cache.h"

namespace lockstep {

/// Returns the files of skin/. `lockstep_embed` defines it.
std::span<const EmbeddedFile> city_skin_files();

namespace {

class CityProgram final : public CityGame, public HasSkin {
 public:
  [[nodiscard]] std::span<const EmbeddedFile> skin_files() const override {
    return city_skin_files();
  }

  void preload(const RunSpec& spec) const override {
    static_cast<void>(start(spec));
#ifdef __GLIBC__
    malloc_trim(0);  // a fork would copy the pages of all that the build has freed
#endif
  }

 private:
  [[nodiscard]] std::unique_ptr<BuiltLevel> build_level(const Level& level,
                                                        const SharedTuning& tuning) const override {
    return levels_.get(level, tuning);
  }

  mutable LevelCache levels_;
};

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) {
  using namespace lockstep;
#ifdef LOCKSTEP_HEADLESS
  return run_command_line(CityProgram{}, argc, argv);
#else
  return run_command_line(CityProgram{}, argc, argv,
                          {init_command(), play_command(), import_command(), reach_command()});
#endif
}
