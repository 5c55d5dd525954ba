#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/contract/field_diff.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"

namespace lockstep {
namespace {

using testing::ElementsAre;

struct Ball {
  EntityId id{};
  float height = 0.0F;
  LOCKSTEP_FIELDS(id, height)
};

class Juggler : public Simulation {
 public:
  void step(ByteView /*input*/) override {}
  void observe(Observation& /*observation*/) const override {}
  void declare_state(Sections& sections) override {
    sections.add("sim.balls", balls);
    if (has_plans) {
      sections.add("ai.plans", plans);
    }
  }

  std::vector<Ball> balls{{EntityId{1}, 1.0F}, {EntityId{2}, 0.0F}};
  std::vector<std::uint8_t> plans;
  bool has_plans = true;
};

TickHashes hashes_of(Juggler& juggler) { return Hasher(juggler).update(); }

std::vector<std::string> changes_to(Juggler& head) {
  Juggler base;
  std::vector<std::string> lines;
  for (const FieldChange& change :
       diff_snapshots(take_snapshot(base), take_snapshot(head)).changes) {
    lines.push_back(change_text(change));
  }
  return lines;
}

TEST(State, AnEmptySectionHashesAsAnAbsentOne) {
  Juggler with;
  Juggler without;
  without.has_plans = false;
  EXPECT_EQ(hashes_of(with), hashes_of(without));
  with.plans = {1};
  EXPECT_NE(hashes_of(with).ai, hashes_of(without).ai);
  EXPECT_EQ(hashes_of(with).sim, hashes_of(without).sim);
}

TEST(State, RestoringEmptiesWhatTheSnapshotLacks) {
  Juggler saved;
  Juggler later;
  later.balls.pop_back();
  later.plans = {1};
  restore(later, take_snapshot(saved));
  EXPECT_EQ(hashes_of(later), hashes_of(saved));
}

TEST(State, ASnapshotOfAnotherLayoutIsRefused) {
  Juggler saved;
  saved.plans = {1};
  Juggler other;
  other.has_plans = false;
  EXPECT_THROW(restore(other, take_snapshot(saved)), Error);
}

TEST(State, ADiffPairsEntitiesByIdAndTellsTheZerosApart) {
  Juggler head;
  head.balls = {{EntityId{2}, -0.0F}};
  EXPECT_THAT(changes_to(head), ElementsAre("sim.balls[id=1] {id = 1, height = 1} -> (absent)",
                                            "sim.balls[id=2].height 0 -> -0"));
}

TEST(State, ADiffSeesAChangeOfOrderAlone) {
  Juggler head;
  std::swap(head.balls[0], head.balls[1]);
  EXPECT_THAT(changes_to(head), ElementsAre("sim.balls.(order) [1, 2] -> [2, 1]"));
}

}  // namespace
}  // namespace lockstep
