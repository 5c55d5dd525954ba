// A program of its own, since it replaces `operator new` to count allocations and to fail them.

#include <gtest/gtest.h>
#include <lockstep/recording.h>

#include <cmath>
#include <cstdlib>
#include <limits>

#include "tests/support/herd.h"
#include "tests/support/toy/toy_game.h"

namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
thread_local std::size_t allocations = 0;
thread_local std::size_t allocations_allowed = unlimited;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = allocations++ < allocations_allowed ? std::malloc(size) : nullptr;
  return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace lockstep {
namespace {

/// Returns how often `action` allocates on this thread. Those after the first `allowed` fail.
std::size_t allocations_of(auto action, std::size_t allowed = unlimited) {
  allocations = 0;
  allocations_allowed = allowed;
  action();
  allocations_allowed = unlimited;
  return allocations;
}

TEST(RingAllocations, NoneOnceFullWithUnorderedContainersAndRollbacks) {
  for (const RingOptions options : {RingOptions{.ticks = 16}, RingOptions{.bytes = 50'000}}) {
    Herd herd = HerdRules::start(1);
    LiveRingCapture<CountedHerdRules> ring(herd, options, 1);
    drive_herd(herd, ring, 16);
    const auto play = [&] {
      for (int round = 0; round < 100; ++round) {
        drive_herd(herd, ring, herd.frame + 10, 0.0F);
        herd.frame -= 3;
        ring.roll_back(herd.frame);
        drive_herd(herd, ring, herd.frame + 5);
        static_cast<void>(ring.hash(herd.frame - 2).value());
      }
    };
    EXPECT_EQ(allocations_of(play), 0U);
    EXPECT_GT(ring.oldest_tick(), 1100U);
    EXPECT_STREQ(ring.status().message(), "");
  }
}

TEST(RingAllocations, NoneForASteppedSimulation) {
  const auto game = make_toy_game();
  const RunSpec spec{.setup = game->read_setup({Value::Record{}}),
                     .input_type = game->input_type()};
  const auto simulation = game->start(spec);
  RingCapture ring(*game, spec, *simulation, {.ticks = 4});
  const auto play = [&] {
    for (int tick = 0; tick < 50; ++tick) {
      ring.step({});
    }
  };
  play();
  EXPECT_EQ(allocations_of(play), 0U);
  EXPECT_EQ(ring.oldest_tick(), 97U);
}

TEST(RingAllocations, NoneWhileANanStays) {
  Herd herd = HerdRules::start(1);
  LiveRingCapture<HerdRules> ring(herd, {.ticks = 4}, 1);
  drive_herd(herd, ring, 5, NAN);
  EXPECT_EQ(allocations_of([&] { drive_herd(herd, ring, 50); }), 0U);
  EXPECT_EQ(ring.status().error(), RingError::not_a_number);
}

TEST(RingAllocations, EachOneThatFailsIsReportedAndTheGameGoesOn) {
  for (std::size_t allowed = 0;; ++allowed) {
    Herd herd = HerdRules::start(1);
    std::optional<LiveRingCapture<HerdRules>> ring;
    const auto play = [&] {
      ring.emplace(herd, RingOptions{.ticks = 4}, 1);
      drive_herd(herd, *ring, 5);
      if (ring->oldest_tick()) {
        ring->save_to_memory();
      }
    };
    if (allocations_of(play, allowed) <= allowed) {
      EXPECT_GT(allowed, 20U);
      EXPECT_TRUE(ring->status().ok());
      break;
    }
    ASSERT_EQ(ring->tick(), 5U) << allowed;
    ASSERT_EQ(ring->status().error(), RingError::out_of_memory) << allowed;
  }
}

}  // namespace
}  // namespace lockstep
