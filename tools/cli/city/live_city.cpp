#include "tools/cli/city/live_city.h"

#include <algorithm>

namespace lockstep {
namespace {

constexpr std::uint8_t live_player = 1;

Input input_of(const viewer::Controls& controls) {
  return {.throttle = to_axis(controls.forward),
          .steer = to_axis(controls.right),
          .handbrake = controls.hold,
          .boost = controls.boost};
}

}  // namespace

LiveCity::LiveCity(Capture& capture)
    : capture_(capture),
      city_(dynamic_cast<const City&>(capture.run().simulation())),
      script_(city_) {
  metrics_.observe(tick(), observation());
}

void LiveCity::step(const viewer::Controls& controls) {
  TickInput input = script_.next();
  std::erase_if(input.inputs, [](const PlayerInput& each) { return each.player == live_player; });
  if (const Player* present = player(); present == nullptr) {
    // Once a second, in case there is no room or the car has been taken away.
    if (tick() % ticks_per_second == 0) {
      input.commands.emplace_back(Join{.player = live_player});
    }
  } else if (present->input != input_of(controls)) {
    input.inputs.push_back({live_player, input_of(controls)});
  }
  capture_.step(input.empty() ? Bytes{} : pack(input));
  metrics_.observe(tick(), observation());
}

EntityId LiveCity::focus() const {
  const Player* present = player();
  return present != nullptr ? present->vehicle : EntityId::none;
}

Summary LiveCity::finish() {
  Summary summary = metrics_.summary();
  capture_.finish(to_document(summary));
  return summary;
}

const Player* LiveCity::player() const {
  const std::vector<Player>& players = city_.roster().players;
  const auto found = std::ranges::find(players, live_player, &Player::number);
  return found == players.end() ? nullptr : &*found;
}

}  // namespace lockstep
