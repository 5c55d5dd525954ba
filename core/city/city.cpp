// The order of the city's tick.

#include "core/city/city.h"

#include "core/city/scenery/scenery.h"
#include "core/contract/validate_document.h"

namespace lockstep {

namespace {

/// Returns how many of the ids given out so far name no entity.
std::size_t count_unused_ids(const SimState& state) {
  return index_of(state.clock.next_id) - state.vehicles.size() - state.characters.size() -
         state.pieces.size() - state.grenades.size() - state.strips.size();
}

/// A refused spawn leaves a director with the id of an entity that never appeared.
bool has_refusal(const SimState& state) {
  return std::ranges::find(state.events, SimEventType::refused, &SimEvent::type) !=
         state.events.end();
}

}  // namespace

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
  ai_events_.clear();
  begin_tick();
  const bool was_reset =
      std::ranges::find(events_, Name{ResetLevel::tag}, &Event::type) != events_.end();
  const bool is_reset = std::ranges::any_of(input.commands, [](const CityCommand& each) {
    return std::holds_alternative<ResetLevel>(each);
  });
  if (was_reset && !is_reset) {
    restart();
  }
  events_.clear();
  for (const CityCommand& command : input.commands) {
    execute_or_report(command);
  }
  for (const PlayerInput& each : input.inputs) {
    director<roster::Roster>().set_input(each.player, each.input);
  }

  planner_.begin_tick();
  profile_mark("commands");
  for (std::size_t index = 0; index < tick_order_.size(); ++index) {
    tick_order_[index]->decide(tick_context());
    profile_mark(AllDirectors::names[index]);
  }

  const std::size_t unused_ids = count_unused_ids(sim_.state());
  profile_mark("events");
  sim_.step(inputs_, commands_.commands());
  profile_mark("sim");
  report_events();
  report_crossings();

  if (count_unused_ids(sim_.state()) != unused_ids || has_refusal(sim_.state())) {
    drop_stale_ids();
  }
  profile_mark("events");
  for (std::size_t index = 0; index < tick_order_.size(); ++index) {
    tick_order_[index]->post_step();
    profile_mark(AllDirectors::names[index]);
  }
}

void City::begin_tick() {
  inputs_.clear();
  players_.clear();
  watchers_ = setup_.viewers;
  roster().list_players(players_, watchers_);
  commands_.begin(sim_.state().clock.next_id);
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
  stop_lines_.reset();
  for (Director* each : tick_order_) {
    each->check_restored();
  }
}

Scenery City::scenery() const { return scenery_of(world_, tuning_.pavements); }

}  // namespace lockstep
