#pragma once

// Mutation testing for the gate: finds the tuning values that could change without failing it.

#include <span>
#include <string>

#include "replayer/frames/loaded_recording.h"

namespace lockstep {

/// A golden that mutants are tested against.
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

/// Returns the tuning values whose key is one of `prefixes` or lies under one, or all of them if
/// `prefixes` is empty. Throws `Error` for a prefix that matches nothing.
std::vector<TuningEntry> tuning_under(const Game& game, std::span<const std::string> prefixes);

/// Returns the values to try, in order: 10% up and down, then half and double. An integer moves by
/// at least one, a switch flips, and a zero moves by those fractions of its range. All stay within
/// the range.
std::vector<double> mutations_of(const TuningEntry& number);

struct MutationOptions {
  std::size_t jobs = 0;               ///< 0 for one per core
  std::function<void()> each_tick;    ///< may throw, to stop
  std::function<void()> each_number;  ///< called once a value is caught or finally missed
};

/// Runs each value's mutations on each golden, until an observation changes. A golden that
/// overrides the value is skipped, since a new default would not affect it.
///
/// Most values do not affect most goldens, so many are mutated in one run, and a group that changes
/// the run is bisected down to single values. Every catch is therefore due to one value alone.
std::vector<Mutant> try_mutations(const Game& game, std::span<const TuningEntry> numbers,
                                  std::span<const Golden> goldens, const MutationOptions& options);

}  // namespace lockstep
