#pragma once

// The contents of a recording, independent of the file format.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/game.h"
#include "core/contract/hasher.h"
#include "core/contract/observation_bytes.h"
#include "core/contract/snapshot.h"
#include "recorder/build_identity.h"
#include "recorder/dropped_ticks.h"
#include "recorder/short_hashes.h"

namespace lockstep {

/// Incremented only when an older build could misread a newer file.
inline constexpr std::uint32_t format_version = 3;

struct SectionLayout {
  std::string name;
  Type type;

  friend bool operator==(const SectionLayout&, const SectionLayout&) = default;
};

struct Header {
  std::string game;
  BuildIdentity build;
  RunSpec spec;
  TuningOverrides tuning;  ///< every number as it was resolved; no verdict applies these
  std::vector<SectionLayout> sections;  ///< all that the game declares, empty or not
  Type observation_type;
  /// Set for a golden: its hashes are short, its types are pruned, its `sections` are only the
  /// names of those in use, and it has no keyframes. Its `tuning` comes from a file beside it, and
  /// is empty without one.
  bool is_compact = false;
  TickRate rate{};
  /// Set when the run is known only by its trace. Its state is then one nameless section, and its
  /// `setup` says how the program was run. In a file, each record's input is a line of the trace.
  bool is_trace = false;
  /// Set for a saved ring: every tick has a checkpoint and a keyframe, whose state may hold NaNs.
  bool is_ring = false;
  Tick first_tick = 0;  ///< only a ring can begin later than the run that `spec` starts
  std::optional<DroppedTicks> dropped{};  ///< only of a saved ring, or of a trace from a ring
};

/// Returns the oldest version that holds this header, so that as many builds as possible read it.
inline std::uint32_t format_version_of(const Header& header) {
  return header.is_compact || header.is_trace || header.is_ring || header.rate != TickRate{} ? 3
                                                                                             : 2;
}

struct Keyframe {
  std::vector<Bytes> sections;  ///< one per section of the header; no bytes when it is empty
  Bytes observation;
};

/// One recorded tick: the input that led to it, its hashes and any keyframe.
struct TickRecord {
  Tick tick = 0;
  Bytes input;
  TickHashes hashes;
  /// At a checkpoint, one per section of the header, 0 when it is empty. Otherwise none.
  std::vector<std::uint64_t> section_hashes;
  std::optional<Keyframe> keyframe;
  std::optional<HashChain> chain{};  ///< at each checkpoint of a compact file
  std::optional<EntityId> mark{};    ///< the subject of this tick's `MarkedTick`, if it is one
};

/// A moment that a player marked. It is stored beside the run, and no hash covers it.
struct MarkedTick {
  Tick tick = 0;
  EntityId subject{};  ///< what the player controlled, or none
};

std::vector<SectionLayout> layout_of(Simulation& simulation);

TuningOverrides values_of(const std::vector<TuningEntry>& tuning);

/// Builds the header for a run that this build has started from `spec`.
Header header_of(const Game& game, const RunSpec& spec, Simulation& simulation);

Keyframe take_keyframe(Simulation& simulation, const Observation& observation);

/// Computes the tick hashes of a keyframe.
TickHashes hashes_of(const Keyframe& keyframe, const Header& header);

/// Converts a keyframe to a snapshot, using the header's section names and types.
Snapshot snapshot_in(const Keyframe& keyframe, const Header& header);

}  // namespace lockstep
