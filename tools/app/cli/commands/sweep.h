#pragma once

// The part of `sweep` that `merge` uses to join its shards.

#include "tools/app/cli/results/shard.h"

namespace lockstep {

Status merge_sweep(const Invocation& invocation, const AllShards& shards);

}  // namespace lockstep
