#pragma once

// The canonical bytes of `TypeKind::dynamic`: data with no fixed layout, such as a line of a trace.
// Each value is a tag and then its content.

#include "core/contract/byte_cursor.h"
#include "core/contract/value.h"

namespace lockstep {

enum class DynamicTag : std::uint8_t {
  null,
  boolean,     ///< one byte
  integer,     ///< int64
  large,       ///< uint64, above every int64
  real,        ///< float64
  whole_real,  ///< int64, for a number that was written as `3.0`
  text,        ///< a 32-bit length, and the bytes
  list,        ///< a 32-bit count, and the values
  record,      ///< a 32-bit count, and for each field its name as a text's content, and its value
};

inline constexpr int max_dynamic_depth = 128;

/// Reads one value. Throws `Error` for malformed bytes.
Value read_dynamic(ByteCursor& bytes);

/// Like `read_dynamic`, but only counts the values.
std::size_t skip_dynamic(ByteCursor& bytes);

/// Whether two values are numbers that are equal, or that differ by at most `epsilon` and are not
/// both integers.
bool are_close(const Value& a, const Value& b, double epsilon);

/// Whether two dynamic values are the same, but for numbers that are close in that sense.
bool are_close(ByteView a, ByteView b, double epsilon);

}  // namespace lockstep
