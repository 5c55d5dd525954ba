#pragma once

// Many records have an `id`: players, squads, roads. This finds those that are entities.

#include <map>
#include <optional>
#include <string>

#include "recorder/recording.h"

namespace lockstep {

/// The entity of each such record of the state and of the observation, by the record's path.
using EntityRecords = std::map<std::string, EntityId, std::less<>>;

/// A record is an entity if an entity's details name it, or if its `id` is an `EntityId`. Where the
/// state has neither, the lists whose ids best match the observed ones are taken for entities.
EntityRecords find_entity_records(const Header& header, const Keyframe& keyframe);

/// Returns the entity of the innermost such record on a field's path.
std::optional<EntityId> entity_at(const EntityRecords& records, std::string_view path);

}  // namespace lockstep
