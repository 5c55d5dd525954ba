#pragma once

// Describes how a run failed in a sweep.

#include <optional>
#include <string>

#include "recorder/reader.h"
#include "replayer/gate/expectations.h"

namespace lockstep {

/// The rules that hold in every game. A game's `InvariantChecker` names its own.
namespace rule {
inline constexpr const char* crash = "crash";
inline constexpr const char* hang = "hang";
inline constexpr const char* error = "error";  ///< the game threw
inline constexpr const char* trace = "trace";  ///< a program wrote none that can be read
inline constexpr const char* finite = "finite";
inline constexpr const char* restore = "restore";
inline constexpr const char* expectation = "expectation";
}  // namespace rule

/// In a message, this comes before each line of a program's stderr.
inline constexpr std::string_view stderr_mark = "\n  stderr  ";

/// How a run of a sweep went wrong. Its recording stores this.
struct Failure {
  std::string rule;
  Tick tick = 0;  ///< the run's last
  std::string what;
  bool fatal = false;          ///< the step to `tick` crashed or hung
  bool by_omission = false;    ///< something did not happen, so no shorter run shows it
  Expectations expectation{};  ///< the one that failed, if that is the rule
  LOCKSTEP_FIELDS(rule, tick, what, fatal, by_omission, expectation)
};

/// Whether two runs broke the same rule. For an error or a crash, the messages must also match
/// apart from their numbers.
bool is_same_failure(const Failure& a, const Failure& b);

/// Formats a failure as "in_wall at tick 412: character 17 is inside a wall at [3.0, 4.5]".
std::string reason_of(const Failure& failure);

/// Returns the failure that `sweep` or `shrink` stored, if any. Throws `Error` if it is malformed.
std::optional<Failure> stored_failure(const Ending& ending);

}  // namespace lockstep
