#pragma once

#include <atomic>

#include "core/base/tick.h"

namespace lockstep {

/// The tick that a process is working on. Whoever watches the process reads it, to tell a hang from
/// a long run and to know where a crash was.
using Heartbeat = std::atomic<Tick>;

/// Returns the heartbeat that every `Run` of this process sets before it starts or steps.
Heartbeat& process_heartbeat();

/// Moves the heartbeat, for example into memory that a parent shares. No `Run` may be in use.
void use_heartbeat(Heartbeat& heartbeat);

}  // namespace lockstep
