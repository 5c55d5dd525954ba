// How bots come and go, and the commands that they obey.

#include "core/ai/bots/bots.h"
#include "core/ai/toolkit/profile_overrides.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr Name no_such_bot = "no_such_bot";

}  // namespace

std::optional<Placement> Bots::start_of(const SpawnBot& order, std::size_t rank) const {
  if (order.at || !order.patrol.empty()) {
    return Placement{order.at ? *order.at : order.patrol.front(), order.y,
                     from_degrees(order.heading)};
  }
  const std::vector<Placement> points = spawn_points_of(nav_.sim, SpawnRole::guard);
  return points.empty() ? std::nullopt : std::optional(points[rank % points.size()]);
}

Bot& Bots::enlist(const SpawnBot& order, const Placement& place, const TickContext& context) {
  const EntityId id = context.commands.spawn(SpawnCharacter{.place = place});
  if (order.weapon != Item::fists) {
    context.commands.push(Give{id, order.weapon});
  }
  if (order.disabled) {
    context.commands.push(SetIndoors{id});
  }
  report_clamped_overrides(bot_profile(order.role, order.difficulty, tuning_.bots), order.tune, id,
                           context.ai_events);
  return ensure_state().bots.emplace_back(
      Bot{.id = id,
          .role = order.role,
          .difficulty = order.difficulty,
          .tweaks = order.tune,
          .weapon = order.weapon,
          .team = order.team,
          .home = place,
          .patrol = order.patrol,
          .objective = order.objective,
          .rush = order.rush,
          .scared = order.scared,
          .disabled = order.disabled,
          .backs_off_until = nav_.sim.tick() + to_ticks(order.back_off)});
}

void Bots::send_home(Bot& bot, const TickContext& context) const {
  const Character* body = nav_.sim.character(bot.id);
  if (bot.disabled || body == nullptr) {
    return;
  }
  const bool is_there = body->foot && body->foot->feet() == bot.home.feet();
  if (const auto place = is_there ? bot.home : free_placement_near(nav_.sim, bot.home)) {
    context.commands.push(Place{bot.id, *place});
    context.commands.push(SetHealth{bot.id});
    bot.mind = {.hears_from = nav_.sim.tick() + 1};
    bot.backs_off_until = 0;
  }
}

SpawnBot Bots::order_for_seat(std::size_t seat) const {
  return seats_->bots.empty() ? SpawnBot{} : seats_->bots[seat % seats_->bots.size()];
}

void Bots::check_seats() const {
  for (std::size_t seat = 0; seats_ && seat < seats_->most_bots; ++seat) {
    const std::size_t listed = seats_->bots.size();
    const std::string path = listed == 0 ? "seats" : item_path("seats.bots", seat % listed);
    const std::optional<Placement> start = start_of(order_for_seat(seat), seat);
    if (!start) {
      throw FieldError(path, "give its bots an 'at', or the level a spawn point for guards");
    }
    if (nav_.sim.check(Species::person, start->feet()) != Refusal::none) {
      throw FieldError(path, "it cannot start there: inside a building");
    }
  }
}

/// One bot joins a tick, so that two never appear on one spot.
void Bots::fill_seats(const TickContext& context) {
  const auto wanted = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
      seats_->players - std::ssize(context.players), 0, seats_->most_bots));
  std::array<bool, bot_names.size() + 1> taken{};
  std::size_t seated = 0;
  for (const Bot& each : state->bots) {
    if (each.seat && ++seated > wanted) {
      context.commands.push(Despawn{each.id});
      context.ai_events.push_back(
          {"bot_left", each.id, {}, static_cast<float>(*each.seat + 1), bot_names[*each.seat]});
    } else if (each.seat) {
      taken[*each.seat] = true;
    }
  }
  if (seated >= wanted || state->bots.size() >= most_bots) {
    return;
  }
  const auto seat = static_cast<std::uint8_t>(std::ranges::find(taken, false) - taken.begin());
  const SpawnBot order = order_for_seat(seat);
  if (const auto place = free_placement_near(nav_.sim, *start_of(order, seat))) {
    Bot& bot = enlist(order, *place, context);
    bot.seat = seat;
    context.ai_events.push_back(
        {"bot_joined", bot.id, {}, static_cast<float>(seat + 1), bot_names[seat]});
  }
}

Name Bots::execute(const SpawnBot& order, const TickContext& context) {
  const std::size_t count = state ? state->bots.size() : 0;
  const std::optional<Placement> place = start_of(order, count);
  if (!place || count >= most_bots) {
    return place ? "too_many_bots" : "no_spawn_point";
  }
  if (const Refusal refusal = nav_.sim.check(Species::person, place->feet());
      refusal != Refusal::none) {
    return label_of(refusal);
  }
  enlist(order, *place, context);
  return {};
}

Name Bots::execute(const SetBot& order, const TickContext& context) {
  if (!state || (order.id && !describe(*order.id))) {
    return no_such_bot;
  }
  for (Bot& each : state->bots) {
    if (order.id.value_or(each.id) == each.id) {
      merge_overrides(each.tweaks, order.tune);
      each.objective = order.objective || order.drop_objective ? order.objective : each.objective;
      each.rush = order.rush.value_or(each.rush);
      each.scared = order.scared.value_or(each.scared);
      each.disabled = order.disabled.value_or(each.disabled);
    }
  }
  report_clamped_overrides(profile_of({}), order.tune, order.id.value_or(EntityId::none),
                           context.ai_events);
  return {};
}

Name Bots::execute(const BackOff& order, const TickContext& /*context*/) {
  Bot* bot = state ? find_by_id(state->bots, order.id) : nullptr;
  if (bot == nullptr) {
    return no_such_bot;
  }
  bot->backs_off_until = nav_.sim.tick() + to_ticks(order.seconds.value_or(tuning_.bots.back_off));
  return {};
}

Name Bots::execute(const HoldBots& order, const TickContext& /*context*/) {
  ensure_state().still_until = nav_.sim.tick() + to_ticks(order.seconds);
  return {};
}

Name Bots::execute(const PostNoise& order, const TickContext& /*context*/) {
  ensure_state().noises.sounds.push_back(
      {{SoundKind::clatter, order.by, order.at, order.y, order.loudness}, nav_.sim.tick()});
  return {};
}

}  // namespace lockstep
