#pragma once

// Text files that the build puts into the program; see `lockstep_embed` in
// tools/cmake/layers.cmake.

#include <span>
#include <string_view>

namespace lockstep {

struct EmbeddedFile {
  std::string_view name;  ///< its path within its folder
  std::string_view text;
};

}  // namespace lockstep
