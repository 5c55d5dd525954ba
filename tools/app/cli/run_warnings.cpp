#include "tools/app/cli/run_warnings.h"

#include <fmt/format.h>

#include <algorithm>

#include "recorder/float_environment.h"
#include "tools/app/cli/console.h"

namespace lockstep {

void RunWarnings::observe(Tick tick, const Observation& seen) {
  if (const std::string floats = game_ != nullptr ? unusual_floats(*game_) : unusual_float_modes();
      !floats.empty() && told_.insert(floats).second) {
    log_warning(fmt::format("from tick {}, {}; this run may replay differently without that", tick,
                            floats));
  }
  for (const Event& event : seen.events) {
    std::string detail(event.detail.view());
    std::string text;
    if (event.type == "clamped") {
      text = fmt::format("'{}' is out of its range, and is clamped to {}", detail, event.value);
    } else if (event.type == "refused") {
      std::replace(detail.begin(), detail.end(), '_', ' ');
      text = fmt::format("a command was refused: {}", detail);
    }
    if (!text.empty() && told_.insert(text).second) {
      log_warning(fmt::format("at {:.2f} s {}",
                              (game_ != nullptr ? game_->tick_rate() : TickRate{}).to_seconds(tick),
                              text));
    }
  }
}

}  // namespace lockstep
