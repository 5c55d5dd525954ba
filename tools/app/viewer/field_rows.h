#pragma once

#include "tools/app/viewer/seeker.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

/// Every field of every record whose `id` is the entity's, in the observation and in each section.
/// `ghost` is of the same tick, or null.
std::vector<FieldRow> fields_of(EntityId entity, const FrameState& run, const FrameState* ghost);

/// Fills in what differs between two stills of one tick, if both have their state.
void add_changes(const FrameState& run, const FrameState& ghost, DetailsResponse& details);

}  // namespace lockstep::viewer
