#pragma once

// The contents of a recording, independent of the file format.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/game.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"
#include "recorder/build_identity.h"

namespace lockstep {

/// Incremented only when an older build could misread a newer file.
inline constexpr std::uint32_t format_version = 2;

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
};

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
