#pragma once

// Cuts a decoded state down to what is about one entity.

#include "replayer/compare/entity_records.h"

namespace lockstep {

/// Returns the records under `value`, whose path is `path`, that are the entity, with the fields
/// and lists that lead to them. Returns nothing if there are none.
std::optional<Value> records_of(EntityId entity, const EntityRecords& records, const Value& value,
                                const std::string& path);

/// Returns an observation with only the entity, and the events and counters that name it.
Value observation_of(EntityId entity, const Value& observation);

}  // namespace lockstep
