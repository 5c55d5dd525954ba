#pragma once

// A scenario's `[run]`: a program that plays by itself and writes a trace.

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "replayer/process/child_process.h"

namespace lockstep {

/// What decides a program's run besides its seed. A recording keeps it as its setup.
struct ProgramSetup {
  std::string program;
  std::vector<std::string> args;
  std::vector<std::string> env;   ///< each as NAME=VALUE
  std::optional<double> seconds;  ///< later ticks are dropped
  LOCKSTEP_FIELDS(program, args, env, seconds)

  /// Whether an argument or a variable has a placeholder, such as `{seed}`.
  [[nodiscard]] bool uses(std::string_view placeholder) const;
};

struct ScenarioProgram {
  ProgramSetup setup;
  std::filesystem::path folder;  ///< the scenario's, absolute
  std::vector<std::string> ignore{};
  double epsilon = 0.0;
  /// The seconds that a whole run may take. Without it, the program hangs when its trace stands
  /// still for `patience`, or when it runs for twenty times that.
  std::optional<double> timeout{};
  std::chrono::milliseconds patience = std::chrono::seconds(30);
  std::vector<std::string> replacement{};  ///< the words that take the place of `setup.program`

  // What `check` varies.
  Addresses addresses = Addresses::inherited;
  std::uint32_t rollback = 0;  ///< ticks, for `{rollback}`
  std::vector<std::string> skipped_audits{};

  /// Returns the words of its command, with their placeholders.
  [[nodiscard]] std::vector<std::string> words() const;

  /// Makes it run `command` instead, as typed in the current folder: a path, or words without any
  /// other feature of a shell. Throws `Error`.
  void replace_with(const std::string& command);
};

}  // namespace lockstep
