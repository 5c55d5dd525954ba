#pragma once

// A scenario may write an entity's name wherever an id goes. Which entity has the name is known
// only during a run, so until then the id's place holds the name's alias.

#include <string>
#include <string_view>
#include <vector>

#include "core/base/ids.h"
#include "core/contract/type.h"
#include "core/contract/value.h"

namespace lockstep {

/// Returns the id that stands for a name: a hash of it, above every real id. Recordings store it.
EntityId alias_of(std::string_view name);

constexpr bool is_alias(EntityId id) { return index_of(id) >> 31U != 0; }

struct NameUse {
  std::string name;
  std::string path;
};

/// Replaces the text in each field of `value` that `type` could hold an id in with its alias, and
/// lists those fields. Whatever else does not fit the type is left for `from_value` to refuse.
std::vector<NameUse> replace_entity_names(Value& value, const Type& type,
                                          const std::string& path = {});

/// Returns a setup with each alias put back as its name, where a field `name` holds that.
Value with_entity_names(Value setup);

}  // namespace lockstep
