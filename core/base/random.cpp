#include "core/base/random.h"

#include <xxhash.h>

namespace lockstep {

Random Random::stream(std::uint64_t seed, std::string_view name) {
  return {XXH3_64bits_withSeed(name.data(), name.size(), seed)};
}

std::size_t Random::weighted(std::span<const float> weights) {
  float total = 0.0F;
  for (const float weight : weights) {
    total += weight;
  }
  float left = uniform() * total;
  std::size_t chosen = weights.size();
  for (std::size_t index = 0; index < weights.size() && left >= 0.0F; ++index) {
    chosen = weights[index] > 0.0F ? index : chosen;
    left -= weights[index];
  }
  return chosen;
}

}  // namespace lockstep
