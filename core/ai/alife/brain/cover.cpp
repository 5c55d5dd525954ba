#include "core/ai/alife/brain/cover.h"

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/toolkit/keep_out.h"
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

/// Returns the index of the best-scoring point for which `fits` holds. It is asked only about a
/// point that would be the best so far.
template <class Fits>
std::optional<std::uint32_t> best_by(const CoverEvaluator& evaluator,
                                     std::span<const CoverPoint> points,
                                     const FighterContext& context, Fits&& fits) {
  const CoverQuery query{context.here(), threat_of(context).at, context.self.foes,
                         context.tuning().cover};
  std::optional<std::uint32_t> choice;
  float best = query.tuning.least_score;
  for (std::uint32_t index = 0; index < points.size(); ++index) {
    const CoverPoint& point = points[index];
    if (!within(point.at, query.from, query.tuning.search) ||
        angle_score(point, query.threat) <= 0.0F || is_in_avoided_zone(context, point.at)) {
      continue;
    }
    if (const float score = evaluator.score(point, query);
        (choice ? score > best : score >= best) && fits(index)) {
      best = score;
      choice = index;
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

/// Returns the best of `points` by the soldier's own evaluator, or else by the recommended one and
/// then by `balanced`. The choice has its index among them.
template <class Fits>
std::optional<CoverChoice> choose_among(std::span<const CoverPoint> points,
                                        const FighterContext& context, Fits&& fits) {
  const std::vector<CoverEvaluator>& evaluators = context.shared.playbook.evaluators;
  const std::optional<std::uint8_t> own = context.self.is.cover;
  for (const CoverEvaluator* evaluator :
       {own ? &evaluators[*own] : find_named(evaluators, recommend_cover(context)),
        own ? nullptr : find_named(evaluators, "balanced")}) {
    if (const auto index = evaluator ? best_by(*evaluator, points, context, fits) : std::nullopt) {
      return CoverChoice{{index, points[*index], {PeekPhase::approach, context.now()}},
                         evaluator->name};
    }
  }
  return std::nullopt;
}

/// Returns whether the straight run to a place keeps out of the no-go zones, and leads no nearer
/// to the threat than a soldier dares.
bool is_safe_run(const FighterContext& context, Vec2 place) {
  const Vec2 threat = threat_of(context).at;
  const float dares = min(context.tuning().cover.ambush_near, distance(context.here(), threat));
  return !crosses_any(std::array{Disc{threat, 0.9F * dares}}, context.here(), place) &&
         !crosses_any(context.zones(), context.here(), place);
}

std::optional<CoverChoice> find_derived_cover(const FighterContext& context) {
  const CoverTuning& tuning = context.tuning().cover;
  const CoverFinder finder = cover_finder(context);
  std::vector<CoverPoint> points = finder.candidates(tuning.search);
  const auto fits = [&](const CoverPoint& point) {
    const auto is_beside = [&](const CoverLock& lock) {
      return within(lock.at, point.at, tuning.loophole);
    };
    return std::ranges::none_of(context.shared.state.locks, is_beside) &&
           is_safe_run(context, point.at) && finder.is_usable(point);
  };
  std::optional<CoverChoice> choice =
      choose_among(points, context, [&](std::uint32_t index) { return fits(points[index]); });
  if (!choice) {
    points = finder.candidates(tuning.fall_back);
    std::ranges::stable_sort(points, {}, [&](const CoverPoint& point) {
      return length_squared(point.at - context.here());
    });
    if (const auto nearest = std::ranges::find_if(points, fits); nearest != points.end()) {
      choice = {{{}, *nearest, {PeekPhase::approach, context.now()}}, "close"};
    }
  }
  if (choice) {
    choice->use.point.reset();
    choice->use.loophole = *finder.firing_position(choice->use.place);
  }
  return choice;
}

}  // namespace

std::vector<CoverEvaluator> standard_evaluators() {
  return {{"close", close_score}, {"far", far_score},       {"balanced", balanced_score},
          {"best", best_score},   {"ambush", ambush_score}, {"safe", safe_score}};
}

std::optional<CoverChoice> find_cover(const FighterContext& context) {
  const std::optional<CoverChoice> authored =
      choose_among(context.sim().world().level.cover, context, [&](std::uint32_t index) {
        return std::ranges::none_of(context.shared.state.locks,
                                    [&](const CoverLock& lock) { return lock.point == index; });
      });
  // A wall stops bullets, but a monster runs round it.
  return authored || is_enemy_a_monster(context) ? authored : find_derived_cover(context);
}

CoverFinder cover_finder(const FighterContext& context) {
  return {context.sim(), context.body, threat_of(context), context.tuning().cover.loophole};
}

bool is_protected(const FighterContext& context, const CoverUse& use) {
  return use.point ? angle_score(use.place, threat_of(context).at) > 0.0F
                   : cover_finder(context).protects(use.place);
}

void lock_cover(const FighterContext& context, const CoverUse& use) {
  unlock_cover(context);
  context.shared.state.locks.push_back({use.point, use.place.at, context.self.id,
                                        context.now() + to_ticks(context.tuning().cover.lock)});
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
      shared.ai_events.push_back({"lock_expired", lock.owner, {}, cover_number(lock.point)});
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
