#pragma once

#include <vector>

#include "core/city/city.h"
#include "core/city/players/script_route.h"

namespace lockstep {

/// Plays a scenario's timed commands and its scripted players.
class CityScript final : public Script {
 public:
  explicit CityScript(const City& city);

  /// Returns the input of the city's next step. Call it once a tick.
  TickInput next();

  Bytes next_input(const Observation& seen) override;

 private:
  struct Progress {
    std::size_t steps_begun = 0;
    RouteProgress route;  ///< of the current step
    Input sent;
  };

  Input play(const std::vector<roster::ScriptStep>& script, Progress& progress,
             const Character& body) const;

  const City& city_;
  std::vector<Progress> players_;
  std::vector<TimedCommand> commands_;  ///< latest first
};

}  // namespace lockstep
