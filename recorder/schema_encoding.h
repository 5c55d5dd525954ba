#pragma once

// The layouts of a header, and the keys of its tuning, as one run of bytes. As Cap'n Proto structs
// they are mostly pointers, which do not compress, and would be half of a short recording.
//
// A type is its kind's byte, a count and that many names, then a count and that many types. A count
// is one byte, or from 255 on that byte and 32 bits. A name ends with a zero byte.

#include <cstddef>
#include <vector>

#include "recorder/recording.h"

namespace lockstep {

/// Measures a header as it is read, since a small message can stand for a vast one. Each function
/// throws `DamageError` beyond its limit.
class HeaderLimits {
 public:
  static void check_name(std::size_t length);

  /// Counts names, types and numbers.
  void add_parts(std::size_t count);

 private:
  std::size_t parts_ = 0;
};

/// The types that a header's outline holds, in its order.
std::vector<Type*> types_of(Header& header);

/// Sorted keys as the names of a record. Each begins with a digit, which stands for that many
/// dotted parts of the key before it: "0drive.max_accel", "1max_jerk".
Type encode_tuning_keys(const TuningOverrides& numbers);

/// The way back. Throws `DamageError`.
std::vector<std::string> decode_tuning_keys(const Type& type);

void encode_schema(Bytes& outline, const Type& type);

/// The types of an outline, in order. Throws `DamageError`.
std::vector<Type> decode_schemas(ByteView outline, HeaderLimits& limits);

}  // namespace lockstep
