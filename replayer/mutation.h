#pragma once

// Mutation testing of a gate: would a pull request that changed this number be noticed?

#include <span>
#include <string>

#include "replayer/take.h"

namespace lockstep {

/// A golden, which may notice.
struct Witness {
  std::string name;
  Take take;
};

struct Catch {
  double value = 0.0;  ///< that was tried
  std::string golden;
  Tick tick = 0;  ///< of the first observation that changed
  LOCKSTEP_FIELDS(value, golden, tick)
};

struct Mutant {
  TuningEntry number;
  std::optional<Catch> caught;
  LOCKSTEP_FIELDS(number, caught)
};

/// The game's numbers whose key is one of `prefixes` or lies under one; all of them for none.
/// Throws `Error` for a prefix that has no number.
std::vector<TuningEntry> tuning_under(const Game& game, std::span<const std::string> prefixes);

/// What is tried, in order: a tenth up and down, then half and double. An integer moves by one at
/// least, a switch flips, a zero moves by those shares of its range, and all stay within the range.
std::vector<double> mutations_of(const TuningEntry& number);

/// Tries each mutation on each golden, up to the first observation that changes. A golden that
/// overrides the number would not see a new default, so it is not asked.
Mutant try_mutations(const Game& game, const TuningEntry& number,
                     std::span<const Witness> witnesses, const std::function<void()>& each_tick);

}  // namespace lockstep
