#pragma once

// What is kept of a scenario's runs on two builds.

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "core/contract/hasher.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// A summary of one complete run.
struct RunDigest {
  MetricSummary summary;
  std::uint64_t state = 0;         ///< a digest of the state at every tick
  std::uint64_t observations = 0;  ///< and one of every observation
  /// For each of the scenario's expectations, why it failed, or nothing if it held.
  std::vector<std::string> expectations{};
  LOCKSTEP_FIELDS(summary, state, observations, expectations)

  /// Call it for each tick.
  void add(const TickHashes& hashes) {
    const auto chain = [](std::uint64_t& digest, std::uint64_t first, std::uint64_t second) {
      const std::array words{digest, first, second};
      digest = hash_bytes(std::bit_cast<std::array<std::uint8_t, sizeof words>>(words));
    };
    chain(state, hashes.sim, hashes.ai);
    chain(observations, hashes.observation, 0);
  }

  /// Classes are left out: they are not compared, and thousands of pairs are kept.
  void conclude(MetricSummary metrics, std::vector<std::string> verdicts) {
    summary = std::move(metrics);
    expectations = std::move(verdicts);
    const auto is_of_class = [](const auto& each) { return !each.class_.empty(); };
    std::erase_if(summary.groups, is_of_class);
    std::erase_if(summary.values, is_of_class);
  }
};

/// One seed, on both builds.
struct RunPair {
  std::uint64_t seed = 0;
  RunDigest base;
  RunDigest head;
  LOCKSTEP_FIELDS(seed, base, head)

  [[nodiscard]] bool looks_the_same() const { return base.observations == head.observations; }
};

}  // namespace lockstep
