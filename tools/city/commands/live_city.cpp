#include "tools/city/commands/live_city.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/ai/toolkit/combat/aiming.h"
#include "core/contract/validate_document.h"
#include "core/sim/props.h"
#include "replayer/metrics/stored_summary.h"
#include "tools/app/cli/console.h"
#include "tools/app/viewer/json_writer.h"
#include "tools/city/commands/player_status.h"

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
constexpr std::size_t max_waiting_replies = 32;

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

/// Returns what is wrong with an invalid command, which is reported on the terminal and is not
/// recorded.
std::optional<std::string> add_command(const Value& keys, TickInput& input) {
  try {
    auto command = from_value<CityCommand>(keys, "command");
    check_command(command, "command");
    validate_numbers(type_of<CityCommand>(), pack(command), largest_number, "command");
    input.commands.push_back(std::move(command));
    return std::nullopt;
  } catch (const Error& error) {
    log_warning(error.what());
    return error.what();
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
  if (city_.setup().tag && seats.empty() && seated_.empty()) {
    return;
  }
  TickInput input = script_.next();
  std::erase_if(input.inputs, [](const PlayerInput& each) { return each.player == first_player; });
  // Handled before departures, so that nobody is given a car in the tick in which it is removed.
  for (const viewer::Seat& seat : seats) {
    play(seat, input);
  }
  dismiss_absent(seats, input);
  const auto marking = std::ranges::find(seats, true, &viewer::Seat::has_marked);
  if (marking != seats.end()) {
    capture_.mark_next(focus(marking->id));
    marks_.push_back(tick() + 1);
  }
  capture_.step(input.empty() ? Bytes{} : pack(input));
  for (const viewer::Seat& seat : seats) {
    answer(seat);
  }
  metrics_.observe(tick(), observation());
  warnings_.observe(tick(), observation());
}

void LiveCity::play(const viewer::Seat& seat, TickInput& input) {
  const bool is_new = !seated_.contains(seat.id);
  if (is_new) {
    const std::optional<std::uint8_t> free = free_number();
    if (!free) {
      return;
    }
    seated_[seat.id].number = *free;
  }
  SeatedPlayer& seated = seated_[seat.id];
  const std::uint8_t number = seated.number;
  if (const roster::Player* present = player(number); present == nullptr) {
    // Again once a second, in case there is no room or the car has been taken away.
    if (is_new || tick() % ticks_per_second == 0) {
      input.commands.emplace_back(joining(number, city_.setup()));
    }
  } else {
    const Character& body = *city_.sim().character(present->body);
    const Input now = input_of(seat.controls, city_.sim(), body);
    if (now != present->input) {
      input.inputs.push_back({number, now});
    }
    if (now.action != present->input.action) {
      seated.door_obstacle = door_obstacle(body, now.action, city_.sim());
    }
  }
  for (const Value& keys : seat.commands) {
    if (const std::optional<std::string> error = add_command(keys, input)) {
      reply(seated, {"invalid", tick(), *error});
    }
  }
}

void LiveCity::answer(const viewer::Seat& seat) {
  const auto found = seated_.find(seat.id);
  if (found == seated_.end()) {
    return;
  }
  SeatedPlayer& seated = found->second;
  if (seat.has_marked) {
    reply(seated, {"marked", tick()});
  }
  const roster::Player* present = player(seated.number);
  const Name obstacle = std::exchange(seated.door_obstacle, {});
  if (present == nullptr) {
    return;
  }
  const Character& body = *city_.sim().character(present->body);
  const bool is_unmoved = present->input.action == Action::get_out
                              ? body.is_seated()
                              : body.foot && !body.foot->boarding;
  if (obstacle != Name{} && is_unmoved) {
    reply(seated, {"door_refused", tick(), std::string(obstacle.view())});
  }
  if (seat.commands.empty()) {
    return;
  }
  for (const Event& event : observation().events) {
    // A refusal names the player, a spawn that never appeared, or nothing.
    const bool is_ours = event.subject == body.id || event.subject == body.vehicle ||
                         !city_.sim().has(event.subject);
    if (event.type == label_of(SimEventType::refused) && is_ours) {
      reply(seated, {"refused", tick(), std::string(event.detail.view())});
    }
  }
}

void LiveCity::reply(SeatedPlayer& seated, Reply added) {
  if (seated.replies.size() == max_waiting_replies) {
    seated.replies.erase(seated.replies.begin());
  }
  seated.replies.push_back(std::move(added));
}

void LiveCity::dismiss_absent(std::span<const viewer::Seat> seats, TickInput& input) {
  std::erase_if(seated_, [&](const auto& seated) {
    const bool gone = std::ranges::find(seats, seated.first, &viewer::Seat::id) == seats.end();
    if (gone && player(seated.second.number) != nullptr) {
      input.commands.emplace_back(roster::Leave{seated.second.number});
    }
    return gone;
  });
}

std::optional<std::uint8_t> LiveCity::free_number() const {
  for (std::uint8_t number = first_player; number != 0; ++number) {
    const bool scripted = number <= city_.setup().players.size() || player(number) != nullptr;
    const bool seated = std::ranges::any_of(
        seated_, [&](const auto& each) { return each.second.number == number; });
    if (!seated && (number == first_player || !scripted)) {
      return number;
    }
  }
  return std::nullopt;
}

EntityId LiveCity::focus(viewer::SeatId seat) const {
  const auto seated = seated_.find(seat);
  const roster::Player* present = seated != seated_.end() ? player(seated->second.number) : nullptr;
  return present != nullptr ? city_.roster().focus_of(*present) : EntityId::none;
}

std::string LiveCity::take_status(viewer::SeatId seat) {
  std::optional<PlayerStatus> status;
  std::vector<Reply> replies;
  if (const auto seated = seated_.find(seat); seated != seated_.end()) {
    replies.swap(seated->second.replies);
    if (const roster::Player* present = player(seated->second.number)) {
      status = status_of(*present, city_);
    }
  }
  return fmt::format(R"({{"player":{},"replies":{}}})", viewer::json_of(status),
                     viewer::json_of(replies));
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
