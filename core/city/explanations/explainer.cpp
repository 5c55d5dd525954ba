#include "core/city/explanations/explainer.h"

namespace lockstep {
namespace explanations {
namespace {

/// A body that is not up has its condition as its mode, whatever its brain is doing.
void explain_condition(const Explainer& out) {
  const SimEvent* cause = nullptr;
  for (const SimEvent& event : out.sim().state().events) {
    cause = event.subject == out.body.id && event.cause != Cause::none ? &event : cause;
  }
  if (cause != nullptr) {
    out.mode("The cause: " + std::string(name_of(cause->cause)) + ".", cause->other);
  }
}

/// Adds what happened to the body in the last step, where that gave it another mode.
void explain_recovery(const Explainer& out) {
  for (const SimEvent& event : out.sim().state().events) {
    if (event.subject == out.body.id &&
        (event.type == SimEventType::got_up || event.type == SimEventType::revived)) {
      out.mode(event.type == SimEventType::got_up ? "It got up." : "It came back to life.");
    }
  }
}

}  // namespace

std::string whole_text(float number) {
  return std::to_string(static_cast<std::int64_t>(number + 0.5F * sign(number)));
}

std::string metres_text(float metres) { return whole_text(metres) + " m"; }

EntityId Explainer::observed(EntityId id) const {
  const Character* other = sim().character(id);
  return other != nullptr ? other->observed_id() : id;
}

void Explainer::mode(std::string text, EntityId other) const {
  if (std::ranges::count(lines, explanation_topic::mode, &Explanation::topic) == 0) {
    lines.push_back({explanation_topic::mode, std::move(text), observed(other)});
  }
}

void Explainer::target(std::string text, EntityId other) const {
  lines.push_back({"target", std::move(text), observed(other)});
}

void Explainer::target(std::string text, Vec2 place) const {
  lines.push_back({"target", std::move(text), {}, {place}});
}

void Explainer::target(const Sighting& sighting) const {
  if (is_fresh(sighting.when)) {
    return target("It knows where this is.", sighting.who);
  }
  const std::string ago = std::to_string(1 + (sim().tick() - sighting.when - 1) / ticks_per_second);
  lines.push_back({"target",
                   "It last knew where this was " + ago + " s ago.",
                   observed(sighting.who),
                   {sighting.place.at}});
}

void Explainer::route(std::vector<Vec2> points, std::string_view remark) const {
  if (points.empty()) {
    return;
  }
  float metres = distance(sim().pose_of(body.id)->position, points[0]);
  for (std::size_t index = 1; index < points.size(); ++index) {
    metres += distance(points[index - 1], points[index]);
  }
  std::string text = "It has planned the next " + metres_text(metres) + ".";
  text.append(remark.empty() ? "" : " ").append(remark);
  lines.push_back({"route", std::move(text), {}, std::move(points)});
}

void Explainer::route(const WalkState& walk) const {
  std::vector<Vec2> points(walk.path.size());
  std::ranges::transform(walk.path, points.begin(), &Point3::at);
  route(std::move(points), walk.ends_short ? "That ends short of its goal." : "");
}

void Explainer::route(const DriveState& drive) const {
  if (drive.route.points.size() < 2) {
    return;
  }
  const std::string manoeuvre =
      drive.manoeuvre != Manoeuvre::follow
          ? "Its manoeuvre is " + std::string(name_of(drive.manoeuvre)) + "."
      : drive.held_up > 0 ? "A vehicle or a person holds it up."
      : drive.swerve.aside != 0.0F
          ? "It steers " + metres_text(std::abs(drive.swerve.aside)) + " aside, round something."
      : drive.route.ends_short ? "That ends short of its goal."
                               : "";
  route({drive.route.points.begin() + 1, drive.route.points.end()}, manoeuvre);
}

}  // namespace explanations

void City::explain(EntityId entity, std::vector<Explanation>& lines) const {
  using namespace explanations;
  const Vehicle* car = sim_.vehicle(entity);
  const Character* body = sim_.character(car != nullptr ? car->driver : entity);
  if (body == nullptr) {
    return;
  }
  if (car == nullptr && body->is_seated()) {
    lines.push_back({explanation_topic::inside,
                     body->is_driving() ? "It drives this." : "It rides in this.", body->vehicle});
  }
  const Explainer out{*this, *body, lines};
  if (!body->is_up()) {
    return explain_condition(out);
  }
  if (body->is_indoors()) {
    return;
  }
  explain_recovery(out);
  explain_collision(out);
  explain_pedals(out);
  for (const auto explain_kind :
       {explain_actor, explain_traffic, explain_crowd, explain_hunter, explain_fighter}) {
    explain_kind(out);
  }
}

}  // namespace lockstep
