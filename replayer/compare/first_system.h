#pragma once

// Looks inside the first tick that differs, for the system that is the cause.

#include "replayer/compare/divergence.h"
#include "replayer/frames/run_cursor.h"

namespace lockstep {

struct FirstSystem {
  /// At the mark that ends the system. Its `system` and `system_fields` are set too.
  Divergence divergence;
  std::array<MarkRange, 2> marks{};  ///< of the base and of the head
  /// The side that failed in the system, and why, if that came before any field differed.
  std::optional<std::pair<std::size_t, std::string>> failure{};
};

/// Compares the step that leads to `tick` at each mark that both sides have. Returns nothing if no
/// field differs at any, and neither side fails. If one differs before the step, the system is
/// empty.
std::optional<FirstSystem> compare_marks(Tick tick, const MarkedStep& base, const MarkedStep& head);

/// Adds the system to `divergence`, given both sides of the step that leads to its tick.
void add_first_system(Divergence& divergence, const std::optional<MarkedStep>& base,
                      const std::optional<MarkedStep>& head);

/// Runs both again up to the divergence, and adds its system if they differ there once more.
void find_first_system(Divergence& divergence, const ClipSource& base, const ClipSource& head);

}  // namespace lockstep
