#pragma once

// A pruned type keeps only the parts of a layout that some values use. The bytes of those values
// stay as they are. An unused part becomes an enumeration of nothing, and an unused enumerator or
// alternative loses its name.

#include <span>

#include "core/contract/document.h"

namespace lockstep {

/// Returns the type of a part that holds no value.
Type unused_type();

/// `values` are valid canonical bytes of `type`.
Type pruned(const Type& type, std::span<const ByteView> values);
Document pruned(const Document& document);

/// Whether bytes of the type `part` mean the same when they are read as `whole`.
bool is_pruning_of(const Type& part, const Type& whole);

}  // namespace lockstep
