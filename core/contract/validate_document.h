#pragma once

// Validates untrusted canonical bytes against their type.

#include <string>

#include "core/contract/pack.h"

namespace lockstep {

/// Checks that `bytes` fit `type`, without allocating or trusting either. Throws `Error` when the
/// type is malformed, or the bytes do not fit it or hold too many values to decode.
void validate_layout(const Type& type, ByteView bytes);

/// Whether `bytes` go on after a value of `type`. Throws as `validate_numbers` does.
bool has_trailing_bytes(const Type& type, ByteView bytes);

/// Like `validate_layout`, but with no limit on the number of values. Also throws a `FieldError`
/// under `path` for a NaN, or for a 32-bit float whose magnitude exceeds `max_magnitude`.
void validate_numbers(const Type& type, ByteView bytes, float max_magnitude,
                      const std::string& path);

}  // namespace lockstep
