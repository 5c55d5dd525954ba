#pragma once

// Mutation testing of a gate: would a pull request that changed this number be noticed?

#include <span>
#include <string>

#include "replayer/frames/loaded_recording.h"

namespace lockstep {

/// A golden, which may notice.
struct Golden {
  std::string name;
  RunSpec spec;  ///< as this build reads the recording's
  LoadedRecording recording;
};

struct KilledMutant {
  double value = 0.0;  ///< that was tried
  std::string golden;
  Tick tick = 0;  ///< of the first observation that changed
  LOCKSTEP_FIELDS(value, golden, tick)
};

struct Mutant {
  TuningEntry number;
  std::optional<KilledMutant> caught;
  LOCKSTEP_FIELDS(number, caught)
};

/// The game's numbers whose key is one of `prefixes` or lies under one; all of them for none.
/// Throws `Error` for a prefix that has no number.
std::vector<TuningEntry> tuning_under(const Game& game, std::span<const std::string> prefixes);

/// What is tried, in order: a tenth up and down, then half and double. An integer moves by one at
/// least, a switch flips, a zero moves by those shares of its range, and all stay within the range.
std::vector<double> mutations_of(const TuningEntry& number);

struct MutationOptions {
  std::size_t jobs = 0;               ///< 0 for one per core
  std::function<void()> each_tick;    ///< may throw, to stop
  std::function<void()> each_number;  ///< once it is caught, or missed for good
};

/// Tries each number's mutations on each golden, up to the first observation that changes. A golden
/// that overrides the number would not see a new default, so it is not asked.
///
/// Most numbers mean nothing to most goldens, so many are changed in one run, and a lot that
/// changes something is halved until one number is left. A catch is therefore always of that number
/// alone.
std::vector<Mutant> try_mutations(const Game& game, std::span<const TuningEntry> numbers,
                                  std::span<const Golden> goldens, const MutationOptions& options);

}  // namespace lockstep
