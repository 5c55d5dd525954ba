#pragma once

// Diffs the keyframes of two builds whose state layouts may differ.

#include <vector>

#include "replayer/compare/divergence.h"
#include "replayer/compare/schema_projection.h"

namespace lockstep {

/// Diffs two keyframes of one tick, value by value. If the states are equal, it diffs the
/// observations. A field that only one side has is listed where the state holds a value for it.
Divergence diff_keyframes(Tick tick, const Header& base_header, const Keyframe& base,
                          const Header& head_header, const Keyframe& head);

/// Diffs the keyframes of two builds on the fields that both have. It is cheap enough for each
/// tick.
class CommonFieldDiff {
 public:
  /// Both headers must outlive this object.
  CommonFieldDiff(const Header& base, const Header& head);

  /// Returns the fields that differ at one tick, with their sections and entities. If no state
  /// field differs, it diffs the observations. It is cheap while nothing differs.
  [[nodiscard]] Divergence compare(Tick tick, const Keyframe& base, const Keyframe& head) const;

 private:
  struct Side {
    std::size_t index;  ///< in its header
    SchemaProjection projection;
  };
  struct Pair {
    std::string name;
    Side base;
    Side head;
    bool same_type;  ///< after projection onto the common fields
  };

  static std::vector<FieldChange> changes_in(const Pair& pair, const Keyframe& base,
                                             const Keyframe& head);

  const Header& base_;
  const Header& head_;
  std::vector<Pair> pairs_;
  FieldDiff layout_;  ///< the fields and sections that only one side has
};

}  // namespace lockstep
