#include "core/ai/alife/brain/cover.h"

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/base/trig.h"

namespace lockstep::alife {
namespace {

/// Returns 1 if the point's wall faces the threat squarely, and 0 if it is side-on.
float angle_score(const CoverPoint& point, Vec2 threat) {
  return dot(direction_of(from_degrees(point.heading)), normalized(threat - point.at));
}

float nearness_score(const CoverPoint& point, const CoverQuery& query) {
  return 1.0F - distance(point.at, query.from) / query.tuning.search;
}

float close_score(const CoverPoint& point, const CoverQuery& query) {
  return 1.0F - distance(point.at, query.from) / query.tuning.close;
}

float far_score(const CoverPoint& point, const CoverQuery& query) {
  return min(distance(point.at, query.threat) / query.tuning.far, 1.0F);
}

float best_score(const CoverPoint& point, const CoverQuery& query) {
  return (angle_score(point, query.threat) + nearness_score(point, query)) / 2.0F;
}

float balanced_score(const CoverPoint& point, const CoverQuery& query) {
  return (2.0F * best_score(point, query) + far_score(point, query)) / 3.0F;
}

float ambush_score(const CoverPoint& point, const CoverQuery& query) {
  const CoverTuning& tuning = query.tuning;
  const float away = distance(point.at, query.threat);
  const float flank = std::abs(angle_between(query.from - query.threat, point.at - query.threat));
  return away >= tuning.ambush_near && away <= tuning.ambush_far &&
                 flank >= from_degrees(tuning.ambush_least) &&
                 flank <= from_degrees(tuning.ambush_most)
             ? best_score(point, query)
             : 0.0F;
}

float safe_score(const CoverPoint& point, const CoverQuery& query) {
  float nearest = distance(point.at, query.threat);
  for (const Vec2 threat : query.threats) {
    nearest = min(nearest, distance(point.at, threat));
  }
  return nearest / (nearest + query.tuning.far);
}

std::optional<CoverChoice> best_by(const CoverEvaluator& evaluator, const FighterContext& context) {
  const Level& level = context.sim().world().level;
  const CoverQuery query{context.here(), threat_of(context).at, context.self.foes,
                         context.tuning().cover};
  std::optional<CoverChoice> choice;
  float best = query.tuning.least_score;
  for (std::uint32_t index = 0; index < level.cover.size(); ++index) {
    const CoverPoint& point = level.cover[index];
    if (!within(point.at, query.from, query.tuning.search) || !protects_from(point, query.threat) ||
        is_in_avoided_zone(context, point.at) ||
        std::ranges::count(context.shared.state.locks, index, &CoverLock::point) > 0) {
      continue;
    }
    if (const float score = evaluator.score(point, query); choice ? score > best : score >= best) {
      best = score;
      choice = {index, evaluator.name};
    }
  }
  return choice;
}

/// Returns the name of the standard evaluator that suits a soldier's situation.
Name recommend_cover(const FighterContext& context) {
  const bool many = std::ssize(context.self.foes) >= context.tuning().cover.many;
  if (context.health_share() <= context.tuning().cover.hurt) {
    return many ? "safe" : "close";
  }
  if (many) {
    return "far";
  }
  if (context.self.agenda) {
    return context.is_under_fire() ? "best" : "ambush";
  }
  return "balanced";
}

}  // namespace

std::vector<CoverEvaluator> standard_evaluators() {
  return {{"close", close_score}, {"far", far_score},       {"balanced", balanced_score},
          {"best", best_score},   {"ambush", ambush_score}, {"safe", safe_score}};
}

std::optional<CoverChoice> find_cover(const FighterContext& context) {
  const std::vector<CoverEvaluator>& evaluators = context.shared.playbook.evaluators;
  if (context.self.is.cover) {
    return best_by(evaluators[*context.self.is.cover], context);
  }
  for (const Name& name : {recommend_cover(context), Name{"balanced"}}) {
    const CoverEvaluator* evaluator = find_named(evaluators, name);
    if (const auto choice = evaluator != nullptr ? best_by(*evaluator, context) : std::nullopt) {
      return choice;
    }
  }
  return std::nullopt;
}

bool protects_from(const CoverPoint& point, Vec2 threat) {
  return angle_score(point, threat) > 0.0F;
}

void lock_cover(const FighterContext& context, std::uint32_t point) {
  unlock_cover(context);
  context.shared.state.locks.push_back(
      {point, context.self.id, context.now() + to_ticks(context.tuning().cover.lock)});
}

bool holds_lock(const FighterContext& context) {
  return std::ranges::count(context.shared.state.locks, context.self.id, &CoverLock::owner) > 0;
}

void unlock_cover(const FighterContext& context) {
  std::erase_if(context.shared.state.locks,
                [&](const CoverLock& lock) { return lock.owner == context.self.id; });
}

void expire_locks(const AlifeContext& shared) {
  const auto is_over = [&](const CoverLock& lock) { return shared.nav.sim.tick() >= lock.until; };
  for (const CoverLock& lock : shared.state.locks) {
    if (is_over(lock)) {
      shared.ai_events.push_back(
          {"lock_expired", lock.owner, {}, static_cast<float>(lock.point + 1)});
    }
  }
  std::erase_if(shared.state.locks, is_over);
}

InlineVector<Vec2, 3> firing_positions(const FighterContext& context, std::uint32_t point) {
  const CoverPoint& cover = context.sim().world().level.cover[point];
  Random random{point};
  const std::size_t sides = random.below(3);
  const float first = random.below(2) == 0 ? 1.0F : -1.0F;
  const Vec2 step = right_of(direction_of(from_degrees(cover.heading))) *
                    (first * context.tuning().cover.loophole);
  InlineVector<Vec2, 3> positions;
  for (const Vec2 place : {cover.at, cover.at + step, cover.at - step}) {
    if (positions.size() <= sides &&
        context.sim().check(Species::person, {place, cover.y}) == Refusal::none) {
      positions.push_back(place);
    }
  }
  return positions;
}

}  // namespace lockstep::alife
