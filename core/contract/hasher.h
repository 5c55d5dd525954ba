#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/contract/simulation.h"

namespace lockstep {

/// What a recording keeps of every tick. Hashes do not compress, hence 32 bits each.
struct TickHashes {
  std::uint32_t sim = 0;
  std::uint32_t ai = 0;
  std::uint32_t observation = 0;

  /// Counts a section that is not empty toward `sim` or `ai`.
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

/// XXH3, 64 bits.
std::uint64_t hash_bytes(ByteView bytes);

/// Observes and hashes one simulation, tick after tick, without allocating once it is warm.
class Hasher {
 public:
  explicit Hasher(Simulation& simulation);

  /// Looks at the simulation as it is now. Throws a `FieldError` that names a NaN.
  TickHashes update();

  /// As of the last `update`. Empty sections are left out.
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
