#include "core/ai/alife/squads.h"

namespace lockstep {
namespace {

struct Muster {
  const Fighter* leader = nullptr;
  float alive = 0.0F;
  float morale = 0.0F;  ///< summed
};

SquadOrder assess(const Squad& squad, const Muster& muster, const AlifeTuning& tuning) {
  const auto enemies = static_cast<float>(squad.targets.size());
  const std::optional<Shelter>& shelter = muster.leader->stint.shelter;
  if (muster.morale <= tuning.morale.panic * muster.alive) {
    return SquadOrder::retreat;
  }
  if (squad.targets.empty()) {
    return SquadOrder::follow;
  }
  if (enemies >= tuning.squads.odds * muster.alive) {
    return SquadOrder::retreat;
  }
  if (enemies >= muster.alive) {
    return SquadOrder::hold;
  }
  if (muster.alive >= tuning.squads.odds * enemies) {
    return SquadOrder::attack;
  }
  return shelter && !shelter->phase.is(PeekPhase::approach) ? SquadOrder::cover_me
                                                            : SquadOrder::spread_out;
}

void drop_stale_targets(Squad& squad, const Battlefield& field) {
  const Sim& sim = field.nav.sim;
  const auto is_stale = [&](const Sighting& target) {
    const Character* body = sim.character(target.who);
    return body == nullptr || body->is_dead() ||
           sim.tick() - target.when >= to_ticks(field.tuning.senses.stale);
  };
  auto& targets = squad.targets;
  targets.truncate(std::remove_if(targets.begin(), targets.end(), is_stale) - targets.begin());
}

}  // namespace

void lead_squads(const Battlefield& field) {
  std::vector<Muster> musters(field.state.squads.size());
  for (const Fighter& each : field.state.fighters) {
    const Character* body = field.nav.sim.character(each.id);
    if (each.is.squad && body != nullptr && !body->is_dead()) {
      Muster& muster = musters[*each.is.squad];
      muster.leader =
          muster.leader && muster.leader->is.rank >= each.is.rank ? muster.leader : &each;
      muster.alive += 1.0F;
      muster.morale += each.morale;
    }
  }
  for (std::size_t index = 0; index < musters.size(); ++index) {
    Squad& squad = field.state.squads[index];
    const Fighter* leader = musters[index].leader;
    drop_stale_targets(squad, field);
    squad.leader = leader != nullptr ? leader->id : EntityId::none;
    if (leader == nullptr || leader->is.breed) {
      continue;
    }
    if (const SquadOrder order = assess(squad, musters[index], field.tuning);
        std::exchange(squad.order, order) != order) {
      field.ai_events.push_back({"order", squad.leader, {}, musters[index].alive, label_of(order)});
    }
  }
}

void share_target(const Mind& mind, const Sighting& target) {
  Squad* squad = mind.squad();
  if (squad == nullptr) {
    return;
  }
  auto& targets = squad->targets;
  if (Sighting* known = std::ranges::find(targets, target.who, &Sighting::who);
      known != targets.end()) {
    *known = target;
  } else if (targets.size() < decltype(Squad::targets)::max_size()) {
    targets.push_back(target);
  }
}

const Sighting* shared_target(const Mind& mind) {
  if (mind.squad() == nullptr) {
    return nullptr;
  }
  const std::optional<Sighting>& own = mind.self.enemy;
  const Sighting* nearest = nullptr;
  for (const Sighting& target : mind.squad()->targets) {
    const bool is_news =
        !own || (target.when > own->when && (target.who == own->who || !mind.is_engaged()));
    if (is_news && (nearest == nullptr || distance(target.place.at, mind.here()) <
                                              distance(nearest->place.at, mind.here()))) {
      nearest = &target;
    }
  }
  return nearest;
}

const Character* leader_of(const Mind& mind) {
  const Squad* squad = mind.squad();
  const Character* leader = squad != nullptr ? mind.sim().character(squad->leader) : nullptr;
  return leader != nullptr && leader != &mind.body && leader->foot &&
                 squad->order == SquadOrder::follow
             ? leader
             : nullptr;
}

}  // namespace lockstep
