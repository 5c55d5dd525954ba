#include "replayer/frames/renaming.h"

#include <algorithm>

#include "core/contract/hasher.h"
#include "core/contract/observation_bytes.h"

namespace lockstep {

std::uint32_t hash_with_old_names(Observation seen, std::span<const Renaming> renamings) {
  const auto undo = [&](NamePlace place, Name& name) {
    const auto found = std::ranges::find_if(renamings, [&](const Renaming& each) {
      return each.to == name && each.place.value_or(place) == place;
    });
    name = found != renamings.end() ? found->from : name;
  };
  for (ObservedEntity& entity : seen.entities) {
    undo(NamePlace::kind, entity.kind);
    undo(NamePlace::class_, entity.class_);
    undo(NamePlace::role, entity.role);
    undo(NamePlace::mode, entity.mode);
  }
  for (Event& event : seen.events) {
    undo(NamePlace::event, event.type);
    undo(NamePlace::kind, event.kind);
    undo(NamePlace::detail, event.detail);
  }
  for (Counter& counter : seen.counters) {
    undo(NamePlace::counter, counter.name);
  }
  return static_cast<std::uint32_t>(hash_bytes(pack_observation(seen)));
}

}  // namespace lockstep
