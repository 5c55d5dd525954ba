#pragma once

// Reads one field of a frame for a chart. It skips over the canonical bytes of all other records,
// since decoding a large state at each of a chart's ticks would take many seconds.

#include "core/contract/value.h"
#include "tools/app/viewer/frame_state.h"

namespace lockstep::viewer {

/// Returns the value at a path of `decode_state`, if the frame has one there.
std::optional<Value> value_at(const FrameState& state, std::string_view path);

/// Returns it if it is a number or a boolean.
std::optional<double> number_at(const FrameState& state, std::string_view path);

/// The same for the state of a trace.
std::optional<double> dynamic_number_at(ByteView state, std::string_view path);

}  // namespace lockstep::viewer
