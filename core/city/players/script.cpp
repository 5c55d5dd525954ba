#include "core/city/players/script.h"

#include <algorithm>

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/combat/raycast.h"
#include "core/sim/props.h"

namespace lockstep {

CityScript::CityScript(const City& city)
    : city_(city), players_(city.setup().players.size()), commands_(city.setup().commands) {
  std::stable_sort(
      commands_.begin(), commands_.end(),
      [](const TimedCommand& a, const TimedCommand& b) { return to_ticks(a.at) < to_ticks(b.at); });
  std::reverse(commands_.begin(), commands_.end());
}

TickInput CityScript::next() {
  TickInput input;
  for (; !commands_.empty() && to_ticks(commands_.back().at) <= city_.sim().tick();
       commands_.pop_back()) {
    input.commands.push_back(commands_.back().do_);
  }
  // With ids in place of names, the recorded input outlasts a renaming. After a spawn, only the
  // city knows what a name means.
  for (CityCommand& command : input.commands) {
    std::visit([&](auto& each) { city_.names().resolve_ids(each); }, command);
    if (name_in(command) != Name{}) {
      break;
    }
  }
  for (const roster::Player& player : city_.roster().players) {
    if (const std::size_t index = player.number - 1U; index < players_.size()) {
      Progress& progress = players_[index];
      const Input now =
          play(city_.setup().players[index].script, progress, *city_.sim().character(player.body));
      if (std::exchange(progress.sent, now) != now) {
        input.inputs.push_back({player.number, now});
      }
    }
  }
  return input;
}

Bytes CityScript::next_input(const Observation& /*seen*/) {
  const TickInput input = next();
  return input.empty() ? Bytes{} : pack(input);
}

Input CityScript::play(const std::vector<roster::ScriptStep>& script, Progress& progress,
                       const Character& body) const {
  const Sim& sim = city_.sim();
  while (progress.steps_begun < script.size() &&
         to_ticks(script[progress.steps_begun].at) <= sim.tick()) {
    ++progress.steps_begun;
    progress.route = {};
  }
  if (progress.steps_begun == 0 || body.is_indoors()) {
    return {};
  }
  const roster::ScriptStep& step = script[progress.steps_begun - 1];
  Input input{.throttle = to_axis(step.throttle), .steer = to_axis(step.steer), .run = step.run};
  if (!step.route.empty() && body.foot) {
    input = walk_route(step, progress.route, body, sim);
  } else if (!step.route.empty() && body.is_driving()) {
    input = drive_route(step, progress.route, *sim.vehicle(body.vehicle), sim);
  }
  input.handbrake = input.handbrake || step.handbrake || (step.jump && body.foot);
  input.boost = step.boost;
  input.action = step.action;
  input.fire = step.fire;
  input.slot = step.weapon ? slot_with(body.pockets, *step.weapon).value_or(unarmed_slot) : 0;
  const EntityId aimed_at = city_.names().resolve(step.aim_at);
  if (const Character* target = sim.character(aimed_at);
      target != nullptr && !target->is_indoors()) {
    aim_at(input, sim, body, centre_position(sim, *target));
  } else if (const std::optional<Pose> car = sim.pose_of(aimed_at)) {
    aim_at(input, sim, body, car->feet().raised(0.5F * sim.tuning().damage.roof));
  } else if (const Prop* prop = find_by_id(sim.state().pieces, aimed_at)) {
    aim_at(input, sim, body, aim_point_of(*prop));
  } else if (step.aim) {
    face(input, direction_of(from_degrees(*step.aim)));
  }
  return input;
}

}  // namespace lockstep
