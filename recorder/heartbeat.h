#pragma once

#include <atomic>

#include "core/base/tick.h"

namespace lockstep {

/// The tick that a process is working on. Whoever watches the process reads it, to tell a hang from
/// a long run and to know where a crash was.
using Heartbeat = std::atomic<Tick>;

/// Returns the heartbeat that a `Run` sets before it starts or steps. Each thread has its own,
/// until `use_heartbeat`.
Heartbeat& process_heartbeat();

/// Gives all threads one heartbeat, such as one that a parent reads. No `Run` may be in use.
void use_heartbeat(Heartbeat& heartbeat);

}  // namespace lockstep
