#pragma once

#include <string>
#include <string_view>

#include "core/base/fields.h"

namespace lockstep {

/// Identifies the build that made a recording. Reports show it, but it never affects a verdict.
struct BuildIdentity {
  std::string version;
  std::string commit;
  std::string compiler;  ///< in a recording, followed by any unusual floating-point settings
  static constexpr std::string_view floats_mark = "; ";  ///< comes before those settings
  LOCKSTEP_FIELDS(version, commit, compiler)

  /// Returns the unusual floating-point settings that `compiler` ends with, if any.
  [[nodiscard]] std::string floats() const {
    const std::size_t mark = compiler.find(floats_mark);
    return mark == std::string::npos ? "" : compiler.substr(mark + floats_mark.size());
  }

  friend bool operator==(const BuildIdentity&, const BuildIdentity&) = default;
};

class Game;

BuildIdentity this_build();

/// Returns this build as a recording of `game` that starts now names it.
BuildIdentity recording_build(const Game& game);

/// Formats a build as "0.1.0 (1a2b3c4d5e6f, GNU 12.2.0 x86_64)". A golden names none.
inline std::string to_text(const BuildIdentity& build) {
  return build.version.empty() && build.commit.empty()
             ? "the build that last accepted it"
             : build.version + " (" + build.commit + ", " + build.compiler + ")";
}

}  // namespace lockstep
