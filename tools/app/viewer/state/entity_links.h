#pragma once

// Finds the fields whose value is the id of an entity.

#include "tools/app/viewer/frame_state.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

/// Sets the `link` of each row that is an `EntityId` in the frame's layout. A trace has no layout,
/// so there it goes by the field's name, and links only to an entity that is observed.
void add_links(const FrameState& state, std::vector<FieldRow>& rows);

}  // namespace lockstep::viewer
