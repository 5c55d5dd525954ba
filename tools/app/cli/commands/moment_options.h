#pragma once

// The options with which `view` and `inspect` name a moment of a run.

#include "tools/app/cli/command.h"

namespace lockstep {

namespace options {
Option time();
}  // namespace options

/// Returns the tick that `--tick` or `--time` names, if either is given. It must be from `first` to
/// `last`.
std::optional<Tick> tick_of(const Invocation& invocation, TickRate rate, Tick first, Tick last);

}  // namespace lockstep
