#pragma once

#include "core/contract/pack.h"
#include "core/contract/type.h"
#include "core/contract/value.h"

namespace lockstep {

/// Canonical bytes with their layout: data that a build with other structs can still read.
struct Document {
  Type type;
  Bytes bytes;

  friend bool operator==(const Document&, const Document&) = default;
};

template <class T>
Document to_document(const T& value) {
  return {type_of<T>(), pack(value)};
}

/// Trusts neither argument: throws `Error` when the type is malformed or the bytes do not fit it.
Value decode(const Type& type, ByteView bytes);

inline Value decode(const Document& document) { return decode(document.type, document.bytes); }

/// Returns the layout of a field of a decoded record or choice. It is null for the `type` that
/// `decode` adds to a map's entry, whose alternative is also a field that `type.names` lacks.
const Type* layout_of_field(const Type& type, std::string_view name);

template <class T>
Value to_value(const T& value) {
  return decode(to_document(value));
}

}  // namespace lockstep
