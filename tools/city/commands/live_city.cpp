#include "tools/city/commands/live_city.h"

#include <algorithm>

#include "core/ai/toolkit/combat/aiming.h"
#include "core/contract/validate_document.h"
#include "core/sim/props.h"
#include "replayer/metrics/stored_summary.h"
#include "tools/app/cli/console.h"

namespace lockstep {
namespace {

/// Returns what the pointer means: a drone that is under it, or else the middle of a standing body
/// above whatever surface is there.
Point3 point_under(Vec2 pointer, const Character& body, const Sim& sim) {
  for (const Prop& prop : sim.state().pieces) {
    if (prop.is_flying() && within(prop.position, pointer, 3.0F * drone_radius)) {
      return aim_point_of(prop);
    }
  }
  const float floor =
      sim.world().surface_at(pointer, sim.pose_of(body.id)->y, sim.tuning().foot.step);
  return {pointer, floor + 0.5F * sim.spec(Species::person).height};
}

/// The scenario's own first player, who waits for a seat instead of following its script.
constexpr std::uint8_t first_player = 1;

Input input_of(const viewer::Controls& controls, const Sim& sim, const Character& body) {
  const auto* action = std::ranges::find(names_of<Action>, controls.action);
  Input input{.throttle = to_axis(controls.forward),
              .steer = to_axis(controls.right),
              .handbrake = controls.hold,
              .boost = controls.boost,
              .run = controls.boost,
              .slot = controls.slot,
              .fire = controls.fire,
              .action = action != names_of<Action>.end()
                            ? static_cast<Action>(action - names_of<Action>.begin())
                            : Action::none};
  if (controls.aim && !body.is_indoors()) {
    aim_at(input, sim, body, point_under(*controls.aim, body, sim));
  }
  return input;
}

/// If the scenario's first player is on foot, a joining player is too, with the same weapons.
roster::Join joining(std::uint8_t number, const CitySetup& setup) {
  if (setup.players.empty() || !setup.players.front().on_foot) {
    return {.player = number};
  }
  return {.player = number, .on_foot = true, .weapons = setup.players.front().weapons};
}

/// An invalid command is reported on the terminal, and is not recorded.
void add_command(const Value& keys, TickInput& input) {
  try {
    auto command = from_value<CityCommand>(keys, "command");
    check_command(command, "command");
    validate_numbers(type_of<CityCommand>(), pack(command), largest_number, "command");
    input.commands.push_back(std::move(command));
  } catch (const Error& error) {
    log_warning(error.what());
  }
}

}  // namespace

LiveCity::LiveCity(const Game& game, Capture& capture, std::vector<MetricDeclaration> metrics)
    : capture_(capture),
      city_(dynamic_cast<const City&>(capture.run().simulation())),
      script_(city_),
      metrics_(game, std::move(metrics)) {
  metrics_.observe(tick(), observation());
}

void LiveCity::step(std::span<const viewer::Seat> seats) {
  TickInput input = script_.next();
  std::erase_if(input.inputs, [](const PlayerInput& each) { return each.player == first_player; });
  // Handled before departures, so that nobody is given a car in the tick in which it is removed.
  for (const viewer::Seat& seat : seats) {
    play(seat, input);
  }
  dismiss_absent(seats, input);
  capture_.step(input.empty() ? Bytes{} : pack(input));
  metrics_.observe(tick(), observation());
  warnings_.observe(tick(), observation());
}

void LiveCity::play(const viewer::Seat& seat, TickInput& input) {
  const bool is_new = !numbers_.contains(seat.id);
  if (is_new) {
    const std::optional<std::uint8_t> free = free_number();
    if (!free) {
      return;
    }
    numbers_[seat.id] = *free;
  }
  const std::uint8_t number = numbers_[seat.id];
  if (const roster::Player* present = player(number); present == nullptr) {
    // Again once a second, in case there is no room or the car has been taken away.
    if (is_new || tick() % ticks_per_second == 0) {
      input.commands.emplace_back(joining(number, city_.setup()));
    }
  } else if (const Input now =
                 input_of(seat.controls, city_.sim(), *city_.sim().character(present->body));
             now != present->input) {
    input.inputs.push_back({number, now});
  }
  for (const Value& keys : seat.commands) {
    add_command(keys, input);
  }
}

void LiveCity::dismiss_absent(std::span<const viewer::Seat> seats, TickInput& input) {
  std::erase_if(numbers_, [&](const auto& seated) {
    const bool gone = std::ranges::find(seats, seated.first, &viewer::Seat::id) == seats.end();
    if (gone && player(seated.second) != nullptr) {
      input.commands.emplace_back(roster::Leave{seated.second});
    }
    return gone;
  });
}

std::optional<std::uint8_t> LiveCity::free_number() const {
  for (std::uint8_t number = first_player; number != 0; ++number) {
    const bool scripted = number <= city_.setup().players.size() || player(number) != nullptr;
    const bool seated =
        std::ranges::any_of(numbers_, [&](const auto& each) { return each.second == number; });
    if (!seated && (number == first_player || !scripted)) {
      return number;
    }
  }
  return std::nullopt;
}

EntityId LiveCity::focus(viewer::SeatId seat) const {
  const auto seated = numbers_.find(seat);
  const roster::Player* present = seated != numbers_.end() ? player(seated->second) : nullptr;
  return present != nullptr ? city_.roster().focus_of(*present) : EntityId::none;
}

MetricSummary LiveCity::finish() {
  MetricSummary summary = metrics_.summary();
  capture_.finish(summary_document(summary));
  return summary;
}

const roster::Player* LiveCity::player(std::uint8_t number) const {
  return city_.roster().find(number);
}

}  // namespace lockstep
