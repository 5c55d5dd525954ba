#pragma once

// A golden's start and inputs, in a form that a program with `core` alone can read.

#include <cstdint>
#include <string>
#include <vector>

#include "core/contract/game.h"

namespace lockstep {

/// One node of a `Type`, whose children follow it.
struct FlatType {
  TypeKind kind = TypeKind::record;
  std::vector<std::string> names;
  std::uint32_t children = 0;
  LOCKSTEP_FIELDS(kind, names, children)
};

struct FlatOverride {
  std::string key;
  double value = 0;
  LOCKSTEP_FIELDS(key, value)
};

/// A file of runs holds each as a string of its canonical bytes.
struct FlatRun {
  std::uint64_t seed = 0;
  Bytes setup;  ///< in this build's layout
  std::vector<FlatOverride> overrides;
  std::vector<FlatType> input_type;
  std::vector<Bytes> inputs;  ///< one for each step
  LOCKSTEP_FIELDS(seed, setup, overrides, input_type, inputs)
};

}  // namespace lockstep
