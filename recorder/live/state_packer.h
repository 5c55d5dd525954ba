#pragma once

// Packs all of a simulation's state, and gives it one 64-bit hash.

#include <vector>

#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"

namespace lockstep {

/// Hashes the sections that are not empty, in whatever order they are declared.
std::uint64_t state_hash(const std::vector<SectionHash>& sections);
std::uint64_t state_hash(const Snapshot& snapshot);

/// Mixes two hashes into one.
std::uint64_t combine_hashes(std::uint64_t first, std::uint64_t second);

/// Unlike a `Hasher`, it keeps each section's bytes, does not observe, and accepts a NaN. It stops
/// allocating once its buffers have grown.
class StatePacker {
 public:
  struct PackedSection {
    Section declared;
    Packed packed{};         ///< no bytes when it is empty
    std::uint64_t hash = 0;  ///< 0 when it is empty
    Bytes buffer{};
  };

  explicit StatePacker(Simulation& simulation);

  /// Packs the current state, and returns its `state_hash`.
  std::uint64_t update();

  /// Returns every declared section, as the last `update` found it.
  [[nodiscard]] const std::vector<PackedSection>& sections() const { return sections_; }

 private:
  std::vector<PackedSection> sections_;
};

}  // namespace lockstep
