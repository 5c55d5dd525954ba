#pragma once

// The JSON messages between the server and the page. page/types.js has the page's side.

#include <optional>
#include <string>
#include <string_view>

#include "core/base/tick.h"
#include "core/contract/observation.h"
#include "core/contract/scenery.h"
#include "core/contract/value.h"

namespace lockstep::viewer {

/// The state of a keyboard or a gamepad. The game decides what each control does.
struct Controls {
  float forward = 0.0F;  ///< -1 to 1
  float right = 0.0F;    ///< -1 to 1
  bool hold = false;     ///< Space, or the gamepad's lower face button
  bool boost = false;    ///< Shift, or its right face button

  std::optional<Vec2> aim;  ///< the place that is pointed at
  bool fire = false;
  std::uint8_t slot = 0;
  std::string action;            ///< by the game's name for it
  std::optional<Value> command;  ///< from the debug panel, in this message alone
  bool mark = false;             ///< whether to mark this moment, in this message alone
};

/// Parses a controls message. Returns nothing if it is malformed.
std::optional<Controls> read_controls(std::string_view message);

LOCKSTEP_ENUM(Topic, outline, frame, details, samples, history, find)

/// A request from the page of `lockstep view`. view_responses.h has the responses.
struct ViewRequest {
  Topic ask = Topic::outline;
  Tick tick = 0;
  std::optional<EntityId> entity{};  ///< whose details, or whose causes to sample
  std::uint32_t marks = 0;           ///< how many event markers the page already has
  /// The field to sample, the part of the state that the details are to list, or what to find.
  std::optional<std::string> path{};
  std::uint32_t first_part = 0;  ///< of those that are listed
  Tick until = 0;                ///< the last tick to sample
  Tick period = 1;               ///< between samples
  bool with_ghost = false;       ///< whether a change in the ghost counts in a history
};

/// Parses a request. Returns nothing if it is malformed.
std::optional<ViewRequest> read_request(std::string_view message);

std::string scenery_message(const Scenery& scenery);

}  // namespace lockstep::viewer
