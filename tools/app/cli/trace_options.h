#pragma once

// The options with which `diff` and `view` compare traces that are not exact.

#include "tools/app/cli/command.h"

namespace lockstep {
namespace options {

inline Option ignore() {
  return {"--ignore", "PATH", "Leave this out of traces: rng, units[].x or units[id=7]", false,
          true};
}

inline Option epsilon() {
  return {"--epsilon", "AMOUNT", "Reals of traces that differ by no more are equal"};
}

}  // namespace options

inline std::optional<double> epsilon_of(const Invocation& invocation) {
  const std::optional<double> epsilon = invocation.number("--epsilon");
  if (epsilon && *epsilon < 0.0) {
    throw Error("--epsilon: expected an amount of 0 or more");
  }
  return epsilon;
}

}  // namespace lockstep
