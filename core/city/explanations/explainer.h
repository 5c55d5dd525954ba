#pragma once

// Puts what the brains keep into sentences, for the viewer. Nothing here changes a run.

#include "core/city/city.h"

namespace lockstep::explanations {

/// Collects the lines about one character, or about the vehicle that it drives.
struct Explainer {
  const City& city;
  const Character& body;
  std::vector<Explanation>& lines;

  [[nodiscard]] const Sim& sim() const { return city.sim(); }

  /// Returns its brain in one of a director's lists, or null.
  template <class Director, class State, class Mind>
  [[nodiscard]] const Mind* mind_in(std::vector<Mind> State::*list) const {
    const std::optional<State>& state = city.template director<Director>().state;
    return state ? find_by_id((*state).*list, body.id) : nullptr;
  }

  /// Returns whether something with that time stamp happened in the last step.
  [[nodiscard]] bool is_fresh(Tick when) const { return when + 1 >= sim().tick(); }

  /// Returns the id under which an entity is observed.
  [[nodiscard]] EntityId observed(EntityId id) const;

  /// Says why it has its mode.
  void mode(std::string text, EntityId other = {}) const;

  void target(std::string text, EntityId other) const;
  void target(std::string text, Vec2 place) const;

  /// Adds whom it sees, or else where it last saw them.
  void target(const Sighting& sighting) const;

  /// Adds a route, if it has any points.
  void route(std::vector<Vec2> points, std::string_view remark = {}) const;
  void route(const WalkState& walk) const;
  void route(const DriveState& drive) const;
};

std::string whole_text(float number);

/// Returns "12 m".
std::string metres_text(float metres);

/// Adds a line if the body's vehicle has just hit something.
void explain_collision(const Explainer& out);

/// Adds what a driver who is no part of the traffic does with the pedals.
void explain_pedals(const Explainer& out);

// Each does nothing unless the body is of its kind.
void explain_traffic(const Explainer& out);
void explain_crowd(const Explainer& out);
void explain_actor(const Explainer& out);
void explain_hunter(const Explainer& out);
void explain_fighter(const Explainer& out);

}  // namespace lockstep::explanations
