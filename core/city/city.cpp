// How the city is put together, and the order of its tick.

#include "core/city/city.h"

#include "core/city/scenery.h"
#include "core/contract/validate_document.h"

namespace lockstep {

City::City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed, Playbook playbook,
           std::optional<Type> input_type)
    : setup_(std::move(setup)),
      tuning_(tuning),
      input_type_(input_type ? std::move(*input_type) : type_of<TickInput>()),
      world_(setup_.level, tuning_.roads, tuning_.signals),
      sim_(world_, tuning_.of_sim()),
      movement_tuning_{tuning_.nav, tuning_.walk, tuning_.wheel},
      planner_(world_, tuning_.nav),
      nav_{sim_, planner_, movement_tuning_},
      roster_(sim_, tuning_.players),
      lights_(world_.signals),
      traffic_(sim_, lights_, setup_.traffic,
               {tuning_.drive, tuning_.route, tuning_.junction, tuning_.trouble, tuning_.traffic,
                tuning_.stops, tuning_.yield, tuning_.scare},
               tuning_.roads, seed),
      chasers_(nav_, clock_, tuning_.chase, tuning_.chasers, tuning_.rounds, seed),
      crowd_(nav_, clock_, setup_.crowd,
             {tuning_.pavements, tuning_.crowd, tuning_.pedestrians, tuning_.dogs}, seed),
      roles_(nav_, clock_, traffic_, tuning_.roles, tuning_.rounds),
      stealth_(nav_, clock_, {tuning_.stealth, tuning_.sentries, tuning_.awareness, tuning_.rounds},
               seed),
      bots_(nav_, setup_.seats, setup_.tag,
            {tuning_.bots, tuning_.avoid, tuning_.noises, tuning_.tag}, seed),
      police_(
          nav_, setup_.police,
          {tuning_.wanted, tuning_.police, tuning_.strips, tuning_.chase, tuning_.chasers.pursuit},
          [this](EntityId id) { return describe(id); }, seed),
      alife_(nav_, tuning_.alife, std::move(playbook), setup_.factions, seed),
      judge_(sim_) {
  if (setup_.traffic.cars > 0 && !traffic_.has_lanes()) {
    throw FieldError("traffic.cars",
                     "the level has no lane that a car could appear on and drive safely");
  }
  if (setup_.clock) {
    clock_.set(*setup_.clock, 0);
  }
  populate();
  survey_ahead();
  report_events();
}

void City::step(ByteView input) {
  if (input.empty()) {
    return step(TickInput{});
  }
  validate_numbers(input_type_, input, largest_number, "input");
  step(from_value<TickInput>(decode(input_type_, input), "input"));
}

void City::step(const TickInput& input) {
  for (std::size_t index = 0; index < input.commands.size(); ++index) {
    check_command(input.commands[index], item_path("input.commands", index));
  }
  begin_turn();
  const bool was_reset =
      std::ranges::find(events_, Name{ResetLevel::tag}, &Event::type) != events_.end();
  const bool is_reset = std::ranges::any_of(input.commands, [](const CityCommand& each) {
    return std::holds_alternative<ResetLevel>(each);
  });
  if (was_reset && !is_reset) {
    set_up_anew();
  }
  events_.clear();
  for (const CityCommand& command : input.commands) {
    carry_out_or_refuse(command);
  }
  for (const PlayerInput& each : input.inputs) {
    roster_.press(each.player, each.input);
  }

  planner_.begin_tick();
  decide();
  judge_.before_step();
  profile_mark("events");
  sim_.step(inputs_, commands_.commands());
  profile_mark("sim");
  report_events();
  report_crossings();
  profile_mark("events");
  settle();
}

void City::decide() {
  const auto let = [this](std::string_view name, auto& director, const auto&... more) {
    director.decide(tick_context(), more...);
    profile_mark(name);
  };
  let("roster", roster_);
  let("police", police_);
  let("chasers", chasers_);
  let("bots", bots_);
  let("stealth", stealth_);
  let("alife", alife_);
  let("roles", roles_, stealth_.guards_on_alert());
  let("crowd", crowd_);
  let("traffic", traffic_, nav_);
}

void City::begin_turn() {
  inputs_.clear();
  ai_events_.clear();
  players_.clear();
  watchers_ = setup_.viewers;
  roster_.list(players_, watchers_);
  commands_.begin(sim_.state().clock.next_id);
}

void City::settle() {
  roster_.settle();
  police_.settle();
  chasers_.settle();
  bots_.settle();
  roles_.settle();
  stealth_.settle();
  alife_.settle();
  crowd_.settle();
  traffic_.settle();
  lights_.drop_expired(sim_.tick());
}

void City::restored() {
  Sections sections;
  declare_state(sections);
  Bytes scratch;
  for (const Section& each : sections.all()) {
    validate_numbers(each.type(), each.pack(each.state, scratch).bytes, largest_number,
                     std::string(each.name));
  }
  sim_.restored();
  roster_.check_restored();
  police_.check_restored();
  chasers_.check_restored();
  bots_.check_restored();
  crowd_.check_restored();
  roles_.check_restored();
  stealth_.check_restored();
  alife_.check_restored();
  traffic_.check_restored();
}

Scenery City::scenery() const { return scenery_of(world_, tuning_.pavements); }

}  // namespace lockstep
