#pragma once

#include "recorder/recording.h"

namespace lockstep::viewer {

/// One tick of a run.
struct FrameState {
  Tick tick = 0;
  const Header* header = nullptr;
  Keyframe frame;  ///< without sections when only the observation is known
};

}  // namespace lockstep::viewer
