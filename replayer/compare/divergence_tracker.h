#pragma once

// Finds where two streams of frames first differ.

#include <optional>
#include <string>
#include <vector>

#include "replayer/compare/common_field_diff.h"
#include "replayer/compare/divergence.h"
#include "replayer/compare/hash_alignment.h"
#include "replayer/frames/frame_source.h"

namespace lockstep {

/// Selects which fields a divergence lists, of those that only one side's structs have.
enum class LayoutChanges {
  in_use,    ///< those that hold a value in the run: an old recording may lack many unused ones
  declared,  ///< all of them, as a comparison of two builds should
};

/// Finds the first divergence of any two frame sources, with as much evidence as they can give:
/// hashes give the tick, section hashes the sections, and states the fields.
class DivergenceTracker {
 public:
  /// Both sources outlive the tracker, and have the same ticks. With an `epsilon`, reals of two
  /// traces that differ by no more are equal.
  DivergenceTracker(FrameSource& base, FrameSource& head, LayoutChanges layout_changes,
                    double epsilon = 0.0)
      : base_(base), head_(head), layout_changes_(layout_changes), epsilon_(epsilon) {}

  /// Advances the base and then the head, and compares them. Returns false when either has ended.
  bool advance();

  /// Compares the current frames.
  void compare();

  /// Whether later ticks can add no evidence. Always false until an observation differs.
  [[nodiscard]] bool finished() const;

  [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }

 private:
  [[nodiscard]] bool is_short() const { return base_.frame().is_short || head_.frame().is_short; }
  void narrow_sections(const std::vector<std::string>& differing);
  void diff_fields();

  /// Whether a field diff of the current tick should replace the one found earlier.
  [[nodiscard]] bool adds_evidence(const FieldDiff& diff) const;

  FrameSource& base_;
  FrameSource& head_;
  LayoutChanges layout_changes_;
  double epsilon_;
  HashAlignment alignment_;
  FirstDivergence first_;
  std::optional<Divergence> divergence_;
  bool sections_named_ = false;
  std::optional<CommonFieldDiff> common_fields_;
};

}  // namespace lockstep
