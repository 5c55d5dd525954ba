#include "core/contract/tuning.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

struct FollowTuning {
  Tunable<float> time_gap{0.9F, 0.1F, 5.0F, "s", "Time gap to the car ahead"};
  Tunable<std::int32_t> leaders{2, 1, 4, "count", "Cars ahead that are watched"};
  Tunable<bool> overtakes{.value = true, .meaning = "Whether slow cars are passed"};
  Tunable<float> undescribed{1.0F, 0.0F, 2.0F};
  LOCKSTEP_FIELDS(time_gap, leaders, overtakes, undescribed)
};

struct GameTuning {
  FollowTuning follow;
  LOCKSTEP_FIELDS(follow)
};

TEST(Tuning, ListsEachNumberWithItsUnitAndMeaning) {
  EXPECT_THAT(list_tuning(resolve_tuning<GameTuning>({{"follow.leaders", 3}})),
              ElementsAre(FieldsAre("follow.time_gap", TuningKind::real, 0.9, 0.1, 5, "s",
                                    "Time gap to the car ahead"),
                          FieldsAre("follow.leaders", TuningKind::integer, 3, 1, 4, "count",
                                    "Cars ahead that are watched"),
                          FieldsAre("follow.overtakes", TuningKind::flag, 1, 0, 1, "",
                                    "Whether slow cars are passed"),
                          FieldsAre("follow.undescribed", TuningKind::real, 1, 0, 2, "", "")));
}

}  // namespace
}  // namespace lockstep
