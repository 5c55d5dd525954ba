#pragma once

#include <string>

#include "core/contract/pack.h"

namespace lockstep {

/// Trusts neither argument, and allocates nothing. Throws `Error` when the type is malformed, or
/// the bytes do not fit it or hold too many values to decode.
void validate_layout(const Type& type, ByteView bytes);

/// The same for any number of values, and throws a `FieldError` under `path` for a NaN, or for a
/// 32-bit float that is farther from 0 than `largest`.
void validate_numbers(const Type& type, ByteView bytes, float largest, const std::string& path);

}  // namespace lockstep
