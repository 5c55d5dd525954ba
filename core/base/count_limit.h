#pragma once

// The check that bounds the length of a list read from a user's file.

#include <string>

#include "core/base/error.h"

namespace lockstep {

/// Throws a `FieldError` at `path` when a list has more than `limit` entries.
inline void check_count(std::size_t count, std::size_t limit, const std::string& path) {
  if (count > limit) {
    throw FieldError(path, "there are " + std::to_string(count) + " in '" +
                               path.substr(path.rfind('.') + 1) + "', and the limit is " +
                               std::to_string(limit));
  }
}

}  // namespace lockstep
