// Why a driver speeds up or brakes.

#include "core/ai/traffic/driver/think.h"
#include "core/city/explanations/explainer.h"

namespace lockstep::explanations {
namespace {

using traffic::HoldReason;
using traffic::LimitKind;

constexpr float route_shown = 200.0F;  // m
constexpr float route_step = 2.0F;     // m
constexpr Tick collision_lasts = 3;    // ticks: one sample of the metrics
constexpr float easing_gap = 0.5F;     // m/s² between the wish and the command

std::string hold_text(HoldReason hold) {
  switch (hold) {
    case HoldReason::full: return "There is no room for it in or beyond the junction";
    case HoldReason::others_first: return "Another goes through the junction first";
    case HoldReason::no_gap: return "There is no gap in the traffic that has priority";
    case HoldReason::stop_sign: return "It has to stop at a stop sign";
    case HoldReason::end_of_route: return "Its route ends";
    default: return "It waits its turn at the junction, behind another";
  }
}

std::string limit_text(const traffic::AccelLimit& limit) {
  switch (limit.kind) {
    case LimitKind::open_road: return "Nothing but the speed that it likes on this road";
    case LimitKind::speed_limit: return "A slower road";
    case LimitKind::bend: return "A bend";
    case LimitKind::leader: return "The vehicle in front";
    case LimitKind::person: return "Somebody on foot is in its way";
    case LimitKind::light: return "A red or amber light";
    case LimitKind::junction: return hold_text(limit.hold);
    case LimitKind::kerb_stop: return "A stop at the kerb";
    case LimitKind::errand:
      return limit.by != EntityId::none ? "The one whom it follows" : "Its destination";
    case LimitKind::obstacle:
      return limit.by != EntityId::none ? "Something is at its bumper" : "A wall is at its bumper";
    case LimitKind::recovery: return "It is off its lane, or manoeuvring, and so goes slowly";
    case LimitKind::bailing_out: break;
  }
  return "The driver stops to get out";
}

void explain_limit(const traffic::Driver& driver, float nose, const Explainer& out) {
  const traffic::AccelLimit& limit = driver.plan.limit;
  Explanation line{"limit", limit_text(limit), out.observed(limit.by), {}, label_of(limit.kind)};
  const bool is_a_body = limit.kind == LimitKind::leader || limit.kind == LimitKind::person;
  line.text += limit.ahead >= 0.5F ? ", " + metres_text(limit.ahead) + " ahead."
               : is_a_body         ? ", at its bumper."
                                   : ".";
  if (limit.by == EntityId::none && limit.ahead > 0.0F) {
    line.path = {point_ahead(driver.route, out.sim().world().tracks, nose + limit.ahead).at};
  }
  out.mode(driver.fright ? "Gunfire, a blast or a crash has scared the driver." : line.text,
           driver.fright ? EntityId::none : limit.by);
  const float wished = traffic::wished_accel(driver, out.sim(), out.city.tuning().drive);
  if (driver.accel_command < min(wished, 0.0F) - easing_gap) {
    line.text += " Its brakes lag, and are on harder than that needs.";
  }
  out.lines.push_back(std::move(line));
}

void explain_route(const traffic::Driver& driver, float nose, const Explainer& out) {
  const Tracks& tracks = out.sim().world().tracks;
  std::vector<Vec2> points;
  for (int step = 0;; ++step) {
    const float ahead = nose + route_step * static_cast<float>(step);
    if (ahead > route_shown || ends_within(driver.route, tracks, ahead)) {
      break;
    }
    points.push_back(point_ahead(driver.route, tracks, ahead).at);
  }
  out.route(std::move(points), driver.overtaking             ? "It is passing an obstacle."
                               : driver.route.offset != 0.0F ? "It is changing lane."
                                                             : "");
}

}  // namespace

void explain_collision(const Explainer& out) {
  const EntityId own = out.body.vehicle;
  for (const Contact& each : out.sim().state().contacts) {
    if (out.body.is_seated() && (each.first == own || each.second == own) &&
        each.touched + collision_lasts >= out.sim().tick()) {
      const EntityId other = each.first == own ? each.second : each.first;
      out.lines.push_back({"contact",
                           other != EntityId::none ? "It has just touched this."
                                                   : "It has just touched a wall or a fixture.",
                           other,
                           {},
                           "collision"});
      return;
    }
  }
}

void explain_pedals(const Explainer& out) {
  const auto given = std::ranges::find(out.city.last_inputs(), out.body.id, &BodyInput::id);
  if (!out.body.is_driving() || out.city.traffic().driver_of(out.body.vehicle) != nullptr) {
    return;
  }
  const Input input = given != out.city.last_inputs().end() ? given->input : Input{};
  const float throttle = from_axis(input.throttle);
  const Name pedal = input.handbrake    ? Name{"handbrake"}
                     : throttle == 0.0F ? Name{"coasting"}
                     : throttle * out.sim().vehicle(out.body.vehicle)->speed() < 0.0F
                         ? Name{"brake"}
                         : Name{"throttle"};
  out.lines.push_back({"pedals",
                       "Its driver's throttle is at " + whole_text(100.0F * throttle) + "%.",
                       {},
                       {},
                       pedal});
}

void explain_traffic(const Explainer& out) {
  using traffic::TrafficDirector;
  if (const auto* walker = out.mind_in<TrafficDirector>(&traffic::TrafficState::ex_drivers)) {
    out.mode(walker->to_flee > 0 ? "It has lost its car, and runs from the danger."
                                 : "It has no car and no danger to run from.",
             walker->threat);
    return;
  }
  const traffic::Driver* driver = out.city.traffic().driver_of(out.body.vehicle);
  if (driver == nullptr || driver->body != out.body.id) {
    return;
  }
  const float nose = traffic::nose_of(out.sim().spec(out.sim().vehicle(driver->id)->class_));
  explain_limit(*driver, nose, out);
  if (const std::optional<traffic::Errand>& errand = driver->errand) {
    if (errand->follows != EntityId::none) {
      out.target("It follows this.", errand->follows);
    } else if (!errand->is_done()) {
      out.target("The next place of its errand.",
                 errand->places[errand->passed % errand->places.size()]);
    }
  }
  explain_route(*driver, nose, out);
}

}  // namespace lockstep::explanations
