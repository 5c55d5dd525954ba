#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/contract/field_diff.h"
#include "recorder/recording.h"
#include "recorder/run.h"

namespace lockstep {

struct Divergence {
  Tick tick = 0;                       ///< the first at which any hash differs
  std::optional<Tick> visible_tick{};  ///< the first at which the observation does
  std::vector<std::string> sections{};
  /// The keyframe that `fields` compares, which may be later than `tick`. None when the file ends
  /// before one.
  std::optional<Tick> fields_tick{};
  FieldDiff fields{};  ///< the base is the recording, or the older build
  std::map<std::int64_t, std::string> entities{};  ///< by id: "traffic sedan"
};

/// What a tick's hashes tell: `sim` and `ai`, or else `observation`.
std::vector<std::string> differing_parts(const TickHashes& base, const TickHashes& head);

/// Adds the entities of a decoded observation to `Divergence::entities`.
void name_entities(const Value& observation, std::map<std::int64_t, std::string>& names);

/// Compares a run with its recording tick by tick, and gathers the evidence once they differ.
class DivergenceFinder {
 public:
  explicit DivergenceFinder(const Header& header) : header_(header) {}

  void compare(const TickRecord& recorded, const Run& run);

  /// Whether later ticks can add nothing. Until an observation differs, they always can.
  [[nodiscard]] bool finished() const;

  [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }

 private:
  [[nodiscard]] std::vector<std::string> differing_sections(const TickRecord& recorded,
                                                            const Run& run) const;
  void narrow_sections(const std::vector<std::string>& differing);
  void diff_keyframe(const Keyframe& keyframe, const Run& run);

  const Header& header_;
  std::optional<Divergence> divergence_;
  bool sections_named_ = false;
};

}  // namespace lockstep
