// Who is a chaser's friend and who its target, and how a gang's members call each other.

#include "core/ai/chasers/chasers.h"

namespace lockstep::chasers {

void ChaserDirector::list_sides(const SpawnedChaser& chaser, std::span<const PlayerBody> players) {
  const Sim& sim = nav_.sim;
  if (std::exchange(allies_of_, chaser.gang) != chaser.gang) {
    allies_.clear();
    for (const SpawnedChaser& each : all()) {
      if (each.gang == chaser.gang) {
        allies_.push_back(each.id);
      }
    }
  }
  targets_.clear();
  const Gang* gang = find_gang(gangs_, chaser.gang);
  const EntityId assigned = chaser.mind.assigned;
  for (const PlayerBody& player : players) {
    if (gang != nullptr ? gang->claims(sim.pose_of(player.body)->position)
                        : assigned == player.body || sim.character(assigned) == nullptr) {
      targets_.push_back(player.body);
    }
  }
  if (gang == nullptr) {
    return;
  }
  for (const Gang& other : gangs_) {
    if (are_rivals(*gang, other)) {
      for (const SpawnedChaser& each : all()) {
        if (each.gang == other.name) {
          targets_.push_back(each.id);
        }
      }
    }
  }
}

/// A member who has a living target in sight tells those near it who have none.
void ChaserDirector::call_gang(const SpawnedChaser& caller) {
  const Sim& sim = nav_.sim;
  const std::optional<Sighting>& target = caller.mind.last_seen;
  if (caller.gang == Name{} || !target || target->when != sim.tick() ||
      sim.character(target->who)->is_dead()) {
    return;
  }
  const Vec2 here = sim.pose_of(caller.id)->position;
  for (SpawnedChaser& each : all()) {
    const std::optional<Pose> there =
        each.gang == caller.gang && !each.mind.last_seen ? sim.pose_of(each.id) : std::nullopt;
    if (there && within(there->position, here, tuning_.gang_call)) {
      tell_of(each.mind, *target);
    }
  }
}

}  // namespace lockstep::chasers
