#pragma once

// Refuses the entity names that a scenario gets wrong. Each throws a `FieldError`.

#include <span>

#include "core/city/setup.h"
#include "core/contract/entity_alias.h"

namespace lockstep {

/// An empty name is valid: it names nothing.
void check_entity_name(const Name& name, const std::string& path);

/// Checks that each use is of an id, and of a name that the setup gives, and that no two entities
/// start with the same name.
void check_entity_names(const CitySetup& setup, std::span<const NameUse> uses);

}  // namespace lockstep
