#include "core/ai/crowd/role_mix.h"

#include <algorithm>

namespace lockstep::crowd {
namespace {

constexpr std::size_t first_routine = index_of(PedestrianRole::dog_walker);

static_assert(DistrictMix::field_names == names_of<PedestrianRole>, "one weight a role, in order");

float hour_factor(PedestrianRole role, const DayTuning& hours, float hour) {
  const auto during = [&](const HourRange& span) { return span.contains(hour) ? 1.0F : 0.0F; };
  const bool leisure = hours.morning.contains(hour) || hours.evening.contains(hour);
  switch (role) {
    case PedestrianRole::commuter:
      return hours.to_work.contains(hour) || hours.from_work.contains(hour) ? hours.peak.value
                                                                            : 1.0F;
    case PedestrianRole::jogger: return leisure ? hours.peak.value : 0.0F;
    case PedestrianRole::dog_walker: return leisure ? hours.peak.value : 1.0F;
    case PedestrianRole::shopkeeper:
    case PedestrianRole::vendor: return during(hours.shops);
    case PedestrianRole::street_sweeper: return during(hours.sweeping);
    case PedestrianRole::smoker: return during(hours.smoking);
    case PedestrianRole::queuer: return during(hours.buses);
    case PedestrianRole::sitter: return during(hours.sitting);
    default: return 1.0F;
  }
}

template <class Mix>
RoleWeights weights_now(const Mix& mix, const CrowdContext& context) {
  RoleWeights weights{};
  std::size_t index = 0;
  for_each_field(mix, [&](std::string_view /*name*/, float weight) {
    weights[index] =
        weight * hour_factor(static_cast<PedestrianRole>(index), context.crowd.hours, context.hour);
    ++index;
  });
  return weights;
}

bool any_positive(std::span<const float> weights) {
  return std::ranges::any_of(weights, [](float weight) { return weight > 0.0F; });
}

RoleWeights only(bool routines, RoleWeights weights) {
  for (std::size_t index = 0; index < weights.size(); ++index) {
    weights[index] = (index >= first_routine) == routines ? weights[index] : 0.0F;
  }
  return weights;
}

}  // namespace

float population_share(const DayTuning& hours, float hour) {
  if (hours.shops.contains(hour)) {
    return 1.0F;
  }
  return hours.night.contains(hour) ? hours.night_share : hours.twilight_share;
}

bool is_out_at(PedestrianRole role, const DayTuning& hours, float hour) {
  return hour_factor(role, hours, hour) > 0.0F;
}

RoleWeights weights_at(Vec2 place, const CrowdContext& context, Random& random) {
  const RoleWeights towns = weights_now(context.crowd.mix, context);
  const LevelDistrict* district = district_at(context.sim().world().level, place);
  const RoleWeights local =
      district != nullptr ? weights_now(district->pedestrians, context) : RoleWeights{};
  if (random.uniform() < context.crowd.routine_share) {
    // A district that lists no routines uses the town's.
    const RoleWeights routines = only(true, any_positive(only(true, local)) ? local : towns);
    if (any_positive(routines)) {
      return routines;
    }
  }
  return ordinary_weights(place, context);
}

RoleWeights ordinary_weights(Vec2 place, const CrowdContext& context) {
  const LevelDistrict* district = district_at(context.sim().world().level, place);
  const RoleWeights local = only(
      false, district != nullptr ? weights_now(district->pedestrians, context) : RoleWeights{});
  return any_positive(local) ? local : only(false, weights_now(context.crowd.mix, context));
}

}  // namespace lockstep::crowd
