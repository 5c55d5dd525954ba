#pragma once

// A frame's state as one tree, whose paths are those of reports: `sim.vehicles[id=17].speed`.

#include <functional>

#include "core/contract/value.h"
#include "tools/app/viewer/frame_state.h"

namespace lockstep::viewer {

inline constexpr std::string_view observation_root = "observation";

/// Returns a record of the observation and each section, or the state of a trace, from which its
/// observation follows. The observation's counters and further values become fields, by name.
Value decode_state(const FrameState& state);

/// Makes those fields in a part of a decoded observation.
void name_numbers(Value& part);

/// Calls `visit` with the path and the value of each field or item.
void for_each_part(const Value& value, const std::string& path,
                   const std::function<void(const std::string&, const Value&)>& visit);

/// Returns the part at `path` under `value`, whose own path is `own`, or null.
const Value* part_at(const Value& value, const std::string& own, std::string_view path);

/// Whether `path` is `above`, or lies under it.
bool is_within(std::string_view path, std::string_view above);

/// Returns a finite number, or a boolean as 0 or 1.
std::optional<double> number_in(const Value& value);

}  // namespace lockstep::viewer
