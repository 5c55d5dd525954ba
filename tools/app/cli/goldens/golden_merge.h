#pragma once

// The git steps of `accept --merge`. Neither side of a conflict in goldens/ is right, so none is
// merged: the goldens are recorded from the merged code, and then marked as resolved.

#include "tools/app/scenario/suite.h"

namespace lockstep {

/// Throws `Error` unless `root` is in a git repository with no conflicts outside its goldens.
void check_only_goldens_conflict(const std::filesystem::path& root);

/// Deletes each golden that is in conflict and that no scenario of `suite` needs any more, and adds
/// goldens/ to the index. Returns the deleted files.
std::vector<std::string> resolve_goldens(const std::filesystem::path& root,
                                         const std::vector<SuiteEntry>& suite);

}  // namespace lockstep
