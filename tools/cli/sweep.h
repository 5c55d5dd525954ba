#pragma once

#include "tools/cli/shard.h"

namespace lockstep {

Status merge_sweep(const Invocation& invocation, const AllShards& shards);

}  // namespace lockstep
