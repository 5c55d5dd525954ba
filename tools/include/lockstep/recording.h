#pragma once

// Recording from a game's own loop, and reading recordings. Link `lockstep::recorder`.
// docs/reference/api.md lists the names that later releases keep.

#include "recorder/capture.h"
#include "recorder/live/live_capture.h"
#include "recorder/reader.h"
#include "recorder/ring/live_ring_capture.h"
#include "recorder/ring/ring_capture.h"
