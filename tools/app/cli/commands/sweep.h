#pragma once

#include "tools/app/cli/results/shard.h"

namespace lockstep {

Status merge_sweep(const Invocation& invocation, const AllShards& shards);

}  // namespace lockstep
