#pragma once

// The text and JSON reports of `blame`.

#include "replayer/blame/blame.h"
#include "replayer/playback/playback.h"

namespace lockstep {

std::string blame_text(const std::string& file, const Blame& blame,
                       const std::vector<TuningChange>& tuning);
Value blame_json(const Blame& blame);

}  // namespace lockstep
