#pragma once

#include <string>

#include "core/base/error.h"

namespace lockstep {

/// Throws a `FieldError` at `path` when a list has more than `most` entries.
inline void check_count(std::size_t count, std::size_t most, const std::string& path) {
  if (count > most) {
    throw FieldError(path, "there are " + std::to_string(count) + " in '" +
                               path.substr(path.rfind('.') + 1) + "', and the limit is " +
                               std::to_string(most));
  }
}

}  // namespace lockstep
