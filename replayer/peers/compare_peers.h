#pragma once

// Compares the recordings or traces that the peers of one match wrote, for `diff --peers`.

#include "replayer/compare/comparison.h"
#include "replayer/peers/peer_agreement.h"

namespace lockstep {

struct PeerFile {
  std::string file;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t ticks = 0;  ///< fewer than lie between those, if it skips some
  std::optional<std::string> damage{};
  std::optional<DroppedTicks> dropped{};
  LOCKSTEP_FIELDS(file, first_tick, last_tick, ticks, damage, dropped)

  /// Returns why it is incomplete, as words that follow "FILE is ", or nothing if it is whole.
  [[nodiscard]] std::optional<std::string> defect() const;
};

/// The first tick at which any two peers' inputs differ.
struct PeerInputChange {
  Tick tick = 0;
  std::vector<PeerGroup> groups;    ///< of the peers that have the tick, the largest first
  std::vector<FieldChange> fields;  ///< between the first two groups
};

/// How the two peers of a split differ.
struct PeerDifference {
  Tick tick = 0;  ///< of the split
  PeerPair pair;
  Comparison comparison;  ///< its builds, tuning, setup and divergence
};

/// It is unknown when the states already differ at the first tick that two files share.
LOCKSTEP_ENUM(PartedFirst, inputs, state, unknown)

struct PeerComparison {
  std::vector<PeerFile> files;
  TickRate rate{};
  std::uint64_t ticks = 0;  ///< that two or more files have
  Verdict verdict = Verdict::identical;
  std::vector<PeerSplit> splits;
  std::vector<PeerDifference> differences;  ///< of the splits' first few pairs
  bool has_inputs = false;
  std::optional<PeerInputChange> inputs;
  std::vector<std::string> notes;

  [[nodiscard]] bool is_complete() const;

  /// Returns the peers that a majority outvoted, in the order of the files.
  [[nodiscard]] PeerGroup odd() const;

  /// Returns nothing if neither the inputs nor the states differ.
  [[nodiscard]] std::optional<PartedFirst> parted_first() const;
};

/// Compares each tick that two or more of the files have. They are streamed together, and then two
/// at a time for their fields. Throws `Error` if they cannot be of one match, or if no difference
/// is found and some file could not be compared with the rest.
PeerComparison compare_peers(const Game& game, const std::vector<std::string>& files,
                             const TraceReadOptions& options, double epsilon);

}  // namespace lockstep
