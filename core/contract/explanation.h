#pragma once

// What a game tells the viewer about why an entity does what it does. No hash covers it, and no
// file stores it.

#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/name.h"
#include "core/base/vec2.h"

namespace lockstep {

/// One line of the viewer's "Why".
struct Explanation {
  Name topic;        ///< its heading, such as `limit`, `route` or `target`
  std::string text;  ///< a sentence
  EntityId other{};  ///< whom it is about; the viewer links to that entity, and draws a line to it
  std::vector<Vec2> path{};  ///< if any, the line leads through these places instead
  Name cause{};  ///< one word. The viewer charts the history of the first line that has one
  LOCKSTEP_FIELDS(topic, text, other, path, cause)
};

/// The topics that the viewer understands. A game adds its own freely.
namespace explanation_topic {
/// Why it has its mode. The viewer shows this line as it was at the tick when the mode changed.
inline constexpr Name mode = "mode";
/// It is not observed because it is inside `other`, which the camera then follows.
inline constexpr Name inside = "inside";
}  // namespace explanation_topic

}  // namespace lockstep
