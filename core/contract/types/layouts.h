#pragma once

// The parts of the codecs that need no template: how maps, classes and opaque bytes are laid out,
// and how their decoded values are taken apart again.

#include <string>
#include <vector>

#include "core/contract/from_value.h"
#include "core/contract/pack.h"

namespace lockstep::detail {

/// Adds a field to a record. A name that is taken, as by a base's member, gets a trailing `_`.
void add_field(Type& record, std::string_view name, Type field);

struct NamedSlot {
  std::string_view name;
  FieldSlot slot;
};

/// Fills the members of a record that was laid out by `add_field`.
void read_named_slots(const Value& value, const std::string& path, Names required, bool may_be_list,
                      const std::vector<NamedSlot>& slots, Links* links);

/// The layout of a type without data: one byte, which reads `empty`. Files may also say `{}`.
Type empty_type();
void read_empty(const Value& value, const std::string& path);

/// Lays out a map's entry: the key is `id`, by which a diff pairs entries. A record's fields follow
/// directly. A variant or a pointer to a subclass follows as a field without a name, which `decode`
/// gives as `type` and the alternative. Anything else is `value`.
Type entry_type(Type key, Type value);

struct GivenEntry {
  Value key;
  Value value;
  std::string path;
};

/// Takes apart a list of such entries, or a table whose keys are text.
std::vector<GivenEntry> read_entries(const Value& value, const std::string& path,
                                     const Type& value_type);

/// Lays out a variant. An alternative without a name is named for its kind.
Type variant_type(std::vector<std::string> names, std::vector<Type> alternatives);

/// Reads which alternative of a `choice` the value holds.
std::pair<std::size_t, GivenField> read_alternative(const Value& value, const std::string& path,
                                                    const Type& choice);

/// `OpaqueBytes` are a list of bytes, marked by a name. `with_digests` turns each into a marked
/// text, whose bytes are the same and which `decode` gives as a size and a hash.
Type opaque_type();
Type with_digests(Type type);
/// Removes those marks, so that `decode` gives the bytes themselves.
Type without_digests(Type type);
Bytes read_opaque(const Value& value, const std::string& path);

}  // namespace lockstep::detail
