#pragma once

// Builds the rows of the viewer's inspector panel.

#include "tools/app/viewer/frame_state.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

/// The frames of one tick.
struct ComparedFrames {
  const FrameState& run;
  const FrameState* ghost = nullptr;
  double epsilon = 0.0;  ///< reals of traces that differ by no more are equal

  [[nodiscard]] bool has_both_states() const {
    return ghost != nullptr && !run.frame.sections.empty() && !ghost->frame.sections.empty();
  }
};

/// Lists every field of every record that is the entity, in the observation and in each section.
std::vector<FieldRow> fields_of(const ComparedFrames& frames, EntityId entity);

/// Lists the fields or items under a path, from the one numbered `first`. The empty path is that of
/// the whole state.
StateListing list_state(const ComparedFrames& frames, const std::string& path, std::uint32_t first);

/// Adds the differences between the frames to `details`, if both have their state.
void add_changes(const ComparedFrames& frames, DetailsResponse& details);

/// Returns a row without its names. A side that lacks the field is null.
FieldRow row_of_values(const Value* run, const Value* ghost);

}  // namespace lockstep::viewer
