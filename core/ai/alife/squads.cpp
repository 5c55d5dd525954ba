#include "core/ai/alife/squads.h"

namespace lockstep::alife {
namespace {

struct SquadCensus {
  const Fighter* leader = nullptr;
  float alive = 0.0F;
  float morale = 0.0F;  ///< summed
};

SquadOrder choose_order(const Squad& squad, const SquadCensus& census, const AlifeTuning& tuning) {
  const auto enemies = static_cast<float>(squad.targets.size());
  const std::optional<CoverUse>& shelter = census.leader->stint.shelter;
  if (census.morale <= tuning.morale.panic * census.alive) {
    return SquadOrder::retreat;
  }
  if (squad.targets.empty()) {
    return SquadOrder::follow;
  }
  if (enemies >= tuning.squads.odds * census.alive) {
    return SquadOrder::retreat;
  }
  if (enemies >= census.alive) {
    return SquadOrder::hold;
  }
  if (census.alive >= tuning.squads.odds * enemies) {
    return SquadOrder::attack;
  }
  return shelter && !shelter->phase.is(PeekPhase::approach) ? SquadOrder::cover_me
                                                            : SquadOrder::spread_out;
}

void drop_stale_targets(Squad& squad, const AlifeContext& shared) {
  const Sim& sim = shared.nav.sim;
  const auto is_stale = [&](const Sighting& target) {
    const Character* body = sim.character(target.who);
    return body == nullptr || body->is_dead() ||
           sim.tick() - target.when >= to_ticks(shared.tuning.senses.stale);
  };
  auto& targets = squad.targets;
  targets.truncate(std::remove_if(targets.begin(), targets.end(), is_stale) - targets.begin());
}

}  // namespace

void update_squads(const AlifeContext& shared) {
  std::vector<SquadCensus> censuses(shared.state.squads.size());
  for (const Fighter& each : shared.state.fighters) {
    const Character* body = shared.nav.sim.character(each.id);
    if (each.is.squad && body != nullptr && !body->is_dead()) {
      SquadCensus& census = censuses[*each.is.squad];
      census.leader =
          census.leader && census.leader->is.rank >= each.is.rank ? census.leader : &each;
      census.alive += 1.0F;
      census.morale += each.morale;
    }
  }
  for (std::size_t index = 0; index < censuses.size(); ++index) {
    Squad& squad = shared.state.squads[index];
    const Fighter* leader = censuses[index].leader;
    drop_stale_targets(squad, shared);
    squad.leader = leader != nullptr ? leader->id : EntityId::none;
    if (leader == nullptr || leader->is.breed) {
      continue;
    }
    if (const SquadOrder order = choose_order(squad, censuses[index], shared.tuning);
        std::exchange(squad.order, order) != order) {
      shared.ai_events.push_back(
          {"order", squad.leader, {}, censuses[index].alive, label_of(order)});
    }
  }
}

void share_target(const FighterContext& context, const Sighting& target) {
  Squad* squad = context.squad();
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

const Sighting* shared_target(const FighterContext& context) {
  if (context.squad() == nullptr) {
    return nullptr;
  }
  const std::optional<Sighting>& own = context.self.enemy;
  const Sighting* nearest = nullptr;
  for (const Sighting& target : context.squad()->targets) {
    const bool is_news =
        !own || (target.when > own->when && (target.who == own->who || !context.is_engaged()));
    if (is_news && (nearest == nullptr || distance(target.place.at, context.here()) <
                                              distance(nearest->place.at, context.here()))) {
      nearest = &target;
    }
  }
  return nearest;
}

const Character* leader_of(const FighterContext& context) {
  const Squad* squad = context.squad();
  const Character* leader = squad != nullptr ? context.sim().character(squad->leader) : nullptr;
  return leader != nullptr && leader != &context.body && leader->foot &&
                 squad->order == SquadOrder::follow
             ? leader
             : nullptr;
}

}  // namespace lockstep::alife
