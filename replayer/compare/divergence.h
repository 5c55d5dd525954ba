#pragma once

// Where and how two runs differ. divergence_tracker.h finds it.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/contract/field_diff.h"
#include "recorder/recording.h"

namespace lockstep {

/// The first ticks at which the hashes of two runs differ.
struct FirstDivergence {
  std::optional<Tick> tick;     ///< in any hash
  std::optional<Tick> visible;  ///< in the observation's hash
  LOCKSTEP_FIELDS(tick, visible)

  /// Call it for each tick in order.
  void compare(Tick at, const TickHashes& base, const TickHashes& head) {
    if (!tick && base != head) {
      tick = at;
    }
    if (!visible && base.observation != head.observation) {
      visible = at;
    }
  }
};

/// Stands for a system when two runs differ before their first step.
inline constexpr const char* system_of_start = "start";

/// A first divergence with its evidence. The base is the recording or the older build.
struct Divergence {
  Tick tick = 0;                       ///< the first at which the runs differ
  std::optional<Tick> visible_tick{};  ///< the first at which their observations differ
  std::vector<std::string> sections{};
  /// The tick that `fields` compares. It is later than `tick` when a source has state only at
  /// keyframes, and absent when the source ends before one.
  std::optional<Tick> fields_tick{};
  FieldDiff fields{};
  std::map<std::int64_t, std::string> entities{};  ///< a label for each id: "traffic sedan"
  /// Set when a golden alone shows it. Then there are no fields, and a tick may be a little late.
  bool is_by_short_hashes = false;
  TickRate rate{};
  /// The system in which state first differs. It is empty unless both runs can be made again.
  std::string system{};
  std::vector<FieldChange> system_fields{};  ///< as that system left them, with transient data
};

enum class Verdict {
  identical,
  state_only,  ///< the state or its layout differs, and every observation is equal
  diverged,
};

std::string_view to_text(Verdict verdict);
Verdict verdict_of(const std::optional<Divergence>& divergence);

}  // namespace lockstep
