// Why soldiers and monsters do what they do.

#include "core/city/explanations/explainer.h"

namespace lockstep::explanations {
namespace {

/// What leads to each standard state but `retreat`, which has several causes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 20> state_causes{{
    {"idle", "It has no enemy, and nothing to look into."},
    {"patrol", "It is calm, and has a route, a schedule or a leader."},
    {"camp", "It is calm, and has a habit of camping."},
    {"sleep", "It is calm, and has to rest."},
    {"alert", "It saw, heard or felt something."},
    {"search", "It has not seen its enemy for a while."},
    {"investigate", "It has a noise to look into."},
    {"combat", "It has an enemy in reach."},
    {"take_cover", "It has an enemy, and there is cover from it."},
    {"flee", "Its morale has fallen to panic."},
    {"grenade", "Several enemies are just out of sight, and in range."},
    {"evade_grenade", "A grenade is near."},
    {"wounded", "Its health is low."},
    {"help_wounded", "An ally lies wounded, and it has no enemy."},
    {"kill_wounded", "Its enemy lies wounded."},
    {"eat_corpse", "It is calm, and a corpse is near."},
    {"charge", "Its enemy is in range of its charge."},
    {"leap", "Its enemy is in range of its leap."},
    {"stalk", "It has an enemy, and can cloak."},
    {"psi_attack", "Its enemy is in range of its psi attack."},
}};

std::string fighter_mode_text(const alife::Fighter& self, const Explainer& out) {
  if (self.agenda && !self.agenda->steps.empty()) {
    return "It is the next step of its plan.";
  }
  if (self.state == Name{"retreat"}) {
    const alife::AlifeState& state = *out.city.director<alife::AlifeDirector>().state;
    const bool is_ordered =
        self.is.squad && state.squads[*self.is.squad].order == alife::SquadOrder::retreat;
    return is_ordered ? "Its squad is ordered to retreat."
                      : "Its morale is low, or it is out of ammunition.";
  }
  const auto found = std::ranges::find_if(
      state_causes, [&](const auto& each) { return each.first == self.state.view(); });
  return std::string(found != state_causes.end() ? found->second
                                                 : "A rule of the game's own chose it.");
}

}  // namespace

void explain_fighter(const Explainer& out) {
  const auto* self = out.mind_in<alife::AlifeDirector>(&alife::AlifeState::fighters);
  if (self == nullptr) {
    return;
  }
  out.mode(fighter_mode_text(*self, out), self->enemy ? self->enemy->who : EntityId::none);
  if (self->enemy) {
    out.target(*self->enemy);
  } else if (self->state == Name{"alert"} || self->state == Name{"investigate"}) {
    out.target("It last noticed something here.", self->suspicion.place.at);
  }
  if (self->stint.shelter) {
    out.lines.push_back({"cover", "Its place in cover.", {}, {self->stint.shelter->place.at}});
  }
  out.route(self->stint.walk);
}

}  // namespace lockstep::explanations
