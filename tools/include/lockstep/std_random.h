#pragma once

// Lets state hold `std::mt19937` and `std::mt19937_64`. Link `lockstep::contract`.

#include <random>

#include "core/contract/types/mersenne_twister.h"

namespace lockstep::detail {

using Mt32Codec = MersenneTwisterCodec<std::mt19937, std::uint32_t>;
using Mt64Codec = MersenneTwisterCodec<std::mt19937_64, std::uint64_t>;

}  // namespace lockstep::detail

LOCKSTEP_ADAPT(std::mt19937, lockstep::detail::Mt32Codec::save, lockstep::detail::Mt32Codec::load)
LOCKSTEP_ADAPT(std::mt19937_64, lockstep::detail::Mt64Codec::save,
               lockstep::detail::Mt64Codec::load)
