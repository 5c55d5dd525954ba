#pragma once

// How a command is defined: plain data and one function, so that only command_line.cpp includes
// CLI11.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/contract/game.h"
#include "recorder/output_file.h"

namespace lockstep {

enum class Status {
  passed = 0,
  differs = 1,     ///< a difference or a failed expectation
  unusable = 2,    ///< bad usage, unreadable input or a failed write
  incomplete = 3,  ///< a recording is cut short or damaged, and its intact part is identical
  interrupted = 130,
};

/// Returns the more severe status. The order is unusable, differs, incomplete.
Status worse_of(Status a, Status b);

struct Option {
  /// "--seed", "-o,--output", or a word in capitals for a positional argument.
  std::string names;
  std::string value;  ///< what the help calls its value; empty for a switch or a positional
  std::string help;
  bool required = false;
  bool repeats = false;
};

/// The options that mean the same in every command.
namespace options {
Option json();
Option set();
Option output(std::string help);
Option force();
Option jobs();
}  // namespace options

/// Parses a finite number, independently of the locale. Returns nothing for other text.
std::optional<double> parse_number(std::string_view text);
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// Whether an argument is meant as a recording, by its name or by its first bytes.
bool looks_like_recording(const std::filesystem::path& file);

/// Whether it is meant as that, or as a trace.
bool looks_like_stored_run(const std::filesystem::path& file);

/// One invocation of a command, with its arguments. Options are looked up by their last name, such
/// as "--output". An invalid value throws an `Error` that names its option.
struct Invocation {
  const Game& game;
  std::string program;  ///< as it was typed, for the commands that reports suggest
  std::map<std::string, std::vector<std::string>> given;

  [[nodiscard]] bool has(const std::string& name) const { return !texts(name).empty(); }
  [[nodiscard]] const std::vector<std::string>& texts(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<double> number(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(const std::string& name, std::uint64_t min_value,
                                                   std::uint64_t max_value) const;

  /// Returns `base` with each `--set` applied, checked against the game's tuning.
  [[nodiscard]] TuningOverrides overrides(TuningOverrides base = {},
                                          const std::string& option = "--set") const;

  /// Returns the destination given by `--output` and `--force`.
  [[nodiscard]] Destination destination(std::vector<std::filesystem::path> inputs) const;

  /// Returns `--jobs`, or 0 (one per core) if it is not given.
  [[nodiscard]] std::size_t jobs() const;

  /// Builds a command line to paste into a shell: the program, then `words`.
  [[nodiscard]] std::string suggest(const std::vector<std::string>& words) const;

  /// Prints `json` under `--json`, and `plain` otherwise.
  void report(const Value& json, const std::string& plain) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< its arguments alone
  std::vector<Option> options;
  std::function<Status(const Invocation&)> run;  ///< an `Error` that it throws gives status 2
};

}  // namespace lockstep
