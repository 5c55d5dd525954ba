#pragma once

// A compact byte encoding of a header's types and tuning keys, stored in the `outline` field. As
// Cap'n Proto structs they are mostly pointers, which do not compress, and would be half of a short
// recording.
//
// A type is its kind's byte, a count and that many names, then a count and that many types. A count
// is one byte, or from 255 on that byte and 32 bits. A name ends with a zero byte.

#include <cstddef>
#include <vector>

#include "recorder/recording.h"

namespace lockstep {

/// Limits the size of a header as it is decoded, since a small message can expand to a huge one.
/// Each function throws `DamageError` when its limit is exceeded.
class HeaderLimits {
 public:
  static void check_name(std::size_t length);

  /// Counts names, types and numbers.
  void add_parts(std::size_t count);

 private:
  std::size_t parts_ = 0;
};

/// Returns the header's types in the order in which they are encoded.
std::vector<Type*> types_of(Header& header);

/// Encodes the sorted keys as the field names of a record. Each name starts with a digit: the
/// number of dotted parts shared with the previous key, as in "0drive.max_accel", "1max_jerk".
Type encode_tuning_keys(const TuningOverrides& numbers);

/// The inverse of `encode_tuning_keys`. Throws `DamageError`.
std::vector<std::string> decode_tuning_keys(const Type& type);

void encode_schema(Bytes& outline, const Type& type);

/// Decodes the types in an `outline` field, in order. Throws `DamageError`.
std::vector<Type> decode_schemas(ByteView outline, HeaderLimits& limits);

}  // namespace lockstep
