#include "tools/app/report/html_pictures.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

constexpr std::size_t max_points = 24'000;  // about 450 kB
constexpr std::size_t max_lamps = 200;
constexpr float clip_radius = 150.0F;  // m

Value rounded(float value, double steps = 100.0) {
  return {std::isfinite(value) ? std::round(value * steps) / steps : 0.0};
}

Value whole(std::uint64_t value) { return {static_cast<std::int64_t>(value)}; }

/// Returns the shapes to keep, in their order: those around the clip, then roads, buildings and
/// markings.
std::vector<const Shape*> thinned(const Scenery& scenery, const std::optional<Clip>& clip) {
  const auto rank_of = [&](const Shape& shape) {
    const auto is_near = [&](Vec2 point) { return within(point, clip->centre, clip_radius); };
    if (clip && std::any_of(shape.points.begin(), shape.points.end(), is_near)) {
      return 0;
    }
    return shape.layer <= Layer::track ? 1 : shape.layer == Layer::building ? 2 : 3;
  };
  std::multimap<int, const Shape*> ranked;
  for (const Shape& shape : scenery.shapes) {
    ranked.emplace(rank_of(shape), &shape);
  }
  std::vector<const Shape*> kept;
  std::size_t points = 0;
  for (const auto& [rank, shape] : ranked) {
    if ((points += shape->points.size() + 1) <= max_points) {
      kept.push_back(shape);
    }
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

/// The lamps near the clip, and the lights that they show, renumbered from 0.
struct Lamps {
  Value::List json;
  std::vector<std::uint32_t> lights;
};

Lamps lamps_of(const Scenery& scenery, const std::optional<Clip>& clip) {
  Lamps lamps;
  for (const Lamp& lamp : scenery.lamps) {
    if (clip && within(lamp.from, clip->centre, clip_radius) && lamps.json.size() < max_lamps) {
      lamps.json.push_back(
          to_value(Lamp{lamp.from, lamp.to, static_cast<std::uint32_t>(lamps.lights.size())}));
      lamps.lights.push_back(lamp.light);
    }
  }
  return lamps;
}

/// A shape is `[layer, width, y, x, z, x, z...]`.
Value scenery_json(const Scenery& scenery, const std::optional<Clip>& clip, const Lamps& lamps) {
  Value::List shapes;
  for (const Shape* shape : thinned(scenery, clip)) {
    Value::List cells{to_value(shape->layer), rounded(shape->width), rounded(shape->y)};
    for (const Vec2 point : shape->points) {
      cells.insert(cells.end(), {rounded(point.x, 10.0), rounded(point.z, 10.0)});
    }
    shapes.push_back({std::move(cells)});
  }
  return {Value::Record{entry("shapes", shapes), entry("lamps", lamps.json)}};
}

/// Returns the names of an entity's counters, which show states such as being on fire.
Value::List counters_of(EntityId id, const Observation& seen) {
  Value::List names;
  for (const Counter& each : seen.counters) {
    if (each.owner == id) {
      names.push_back(to_value(each.name));
    }
  }
  return names;
}

/// An event is `[type, subject, x, z, value]`.
Value::List events_json(const Observation& seen) {
  Value::List events;
  for (const Event& each : seen.events) {
    events.push_back(
        {Value::List{to_value(each.type), whole(index_of(each.subject)), rounded(each.position.x),
                     rounded(each.position.z), rounded(each.value)}});
  }
  return events;
}

/// An entity is `[id, look, x, z, y, heading, speed]`, where `look` indexes what rarely changes.
Value frames_json(const std::vector<ClipFrame>& frames, const Lamps& lamps, Value::List& looks) {
  Value::List list;
  for (const auto& [tick, seen] : frames) {
    Value::List entities;
    for (const ObservedEntity& each : seen.entities) {
      const Value look{Value::Record{entry("form", each.form), entry("kind", each.kind),
                                     entry("class", each.class_), entry("mode", each.mode),
                                     entry("length", each.length), entry("width", each.width),
                                     entry("counters", counters_of(each.id, seen))}};
      const auto known =
          static_cast<std::size_t>(std::find(looks.begin(), looks.end(), look) - looks.begin());
      looks.resize(std::max(looks.size(), known + 1), look);
      entities.push_back({Value::List{
          whole(index_of(each.id)), whole(known), rounded(each.position.x),
          rounded(each.position.z), rounded(each.y), rounded(each.heading), rounded(each.speed)}});
    }
    std::string lights;
    for (const std::uint32_t light : lamps.lights) {
      lights += name_of(light < seen.lights.size() ? seen.lights[light] : Light::red).front();
    }
    list.push_back({Value::Record{entry("tick", tick), entry("entities", entities),
                                  entry("lights", lights), entry("events", events_json(seen))}});
  }
  return {std::move(list)};
}

Value clip_json(const Clip& clip, const Lamps& lamps) {
  Value::List looks;
  Value::Record json{entry("tick", clip.focus.tick), entry("subject", clip.focus.subject),
                     entry("centre", clip.centre), entry("rate", clip.focus.rate.per_second)};
  json.push_back(entry("head", frames_json(clip.head, lamps, looks)));
  json.push_back(entry("base", frames_json(clip.base, lamps, looks)));
  json.push_back(entry("looks", looks));
  return {std::move(json)};
}

}  // namespace

AccelDistribution accel_distribution_of(const std::vector<MetricSummary>& runs,
                                        std::string_view kind) {
  AccelDistributionAccumulator accumulator;
  for (const MetricSummary& run : runs) {
    for (const MetricGroup& group : run.groups) {
      if (group.class_.empty() && (kind.empty() || group.kind == kind)) {
        accumulator.add(group.spread);
      }
    }
  }
  return accumulator.spread();
}

std::string pictures_json(const ReportItem& item) {
  const Scenery none;
  const Scenery& scenery = item.scenery ? *item.scenery : none;
  const Lamps lamps = lamps_of(scenery, item.clip);
  const Value json{
      Value::Record{entry("scenery", scenery_json(scenery, item.clip, lamps)),
                    entry("base", accel_distribution_of(item.base).braking),
                    entry("head", accel_distribution_of(item.head).braking),
                    entry("clip", item.clip ? clip_json(*item.clip, lamps) : Value{})}};
  std::string safe;
  for (const char letter : to_json(json)) {
    safe += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  }
  return safe;
}

}  // namespace lockstep
