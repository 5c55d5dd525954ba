#pragma once

// Hashes a simulation's state and observation at each tick.

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/contract/simulation.h"

namespace lockstep {

/// The hashes that a recording stores for each tick. They do not compress, so each has 32 bits.
struct TickHashes {
  std::uint32_t sim = 0;
  std::uint32_t ai = 0;
  std::uint32_t observation = 0;

  /// Adds the hash of a non-empty section to `sim` or `ai`.
  void add_section(std::string_view name, std::uint64_t hash);

  friend bool operator==(const TickHashes&, const TickHashes&) = default;
};

struct SectionHash {
  std::string_view name;
  std::uint64_t hash = 0;
};

/// Whether a section counts toward `TickHashes::ai`, and not `TickHashes::sim`.
constexpr bool is_ai_section(std::string_view name) {
  return name == "ai" || name.starts_with("ai.");
}

/// Returns the 64-bit XXH3 hash of `bytes`.
std::uint64_t hash_bytes(ByteView bytes);

/// Observes and hashes one simulation at each tick. It stops allocating once its buffers have
/// grown.
class Hasher {
 public:
  explicit Hasher(Simulation& simulation);

  /// Observes and hashes the current state. Throws a `FieldError` naming any field that is NaN.
  TickHashes update();

  /// Returns the section hashes of the last `update`. Empty sections are left out.
  [[nodiscard]] const std::vector<SectionHash>& sections() const { return section_hashes_; }
  [[nodiscard]] const Observation& observation() const { return observation_; }

 private:
  const Simulation& simulation_;
  Sections sections_;
  Observation observation_;
  std::vector<SectionHash> section_hashes_;
  Bytes scratch_;
};

}  // namespace lockstep
