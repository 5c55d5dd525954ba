#include "core/ai/toolkit/perception/perceiver.h"

namespace lockstep {

void Scan::offer(const Character& other) {
  if (other.is_indoors()) {
    return;
  }
  const auto rank_of = [&](const Sighting& each) {
    return std::pair{length_squared(each.place.at - here_), each.who};
  };
  const Sighting sighting = sighting_of(sim_, other.id);
  const bool is_full = seen_.size() >= max_seen_;
  if ((is_full && rank_of(seen_.back()) < rank_of(sighting)) ||
      !sees(sim_, observer_, other, cone_)) {
    return;
  }
  seen_.truncate(std::min(seen_.size(), max_seen_ - 1));
  seen_.push_back(sighting);
  std::ranges::sort(seen_, {}, rank_of);
}

std::optional<Sighting> Perceiver::track(EntityId watched) const {
  const Character* other = sim_.character(watched);
  return other != nullptr && sees(sim_, body_, *other, profile_.focus)
             ? std::optional(sighting_of(sim_, watched))
             : std::nullopt;
}

std::optional<FeltHit> Perceiver::feel() const {
  const SimEvent* hit = last_hit_on(sim_, body_);
  if (hit == nullptr) {
    return std::nullopt;
  }
  return FeltHit{hit->cause, sim_.pose_of(hit->other) ? std::optional(sighting_of(sim_, hit->other))
                                                      : std::nullopt};
}

std::optional<Sighting> Perceiver::feel_near_miss(
    float reach, const std::function<bool(EntityId)>& minds) const {
  std::optional<Sighting> shooter;
  for (const SimEvent& event : sim_.state().events) {
    if (event.is_loud_shot() && event.subject != body_.id &&
        touch(box_along(event.position, event.end, 0.0F),
              Disc{sim_.pose_of(body_.id)->position, reach}) &&
        sim_.pose_of(event.subject) && minds(event.subject)) {
      shooter = sighting_of(sim_, event.subject);
    }
  }
  return shooter;
}

std::optional<Sighting> Perceiver::source_of(const Sound* sound) const {
  if (sound == nullptr) {
    return std::nullopt;
  }
  return Sighting{sound->maker, {sound->position, sound->y}, {}, sim_.tick()};
}

}  // namespace lockstep
