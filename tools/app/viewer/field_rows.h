#pragma once

// Builds the rows of the viewer's inspector panel.

#include "tools/app/viewer/seeker.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

/// Lists every field of every record whose `id` is the entity's, in the observation and in each
/// section. `ghost` is of the same tick, or null.
std::vector<FieldRow> fields_of(EntityId entity, const FrameState& run, const FrameState* ghost);

/// Adds the differences between two frames of one tick to `details`, if both have their state.
void add_changes(const FrameState& run, const FrameState& ghost, DetailsResponse& details);

}  // namespace lockstep::viewer
