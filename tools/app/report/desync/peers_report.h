#pragma once

// Formats the result of `diff --peers`.

#include "replayer/peers/compare_peers.h"

namespace lockstep {

/// Returns every file, for `view`: the two whose fields are reported come first, the odd one ahead.
std::vector<std::string> files_to_view(const PeerComparison& peers);

/// `look` is the command that views them, without `--tick`.
std::string peers_text(const PeerComparison& peers, const std::string& look);

Value peers_json(const PeerComparison& peers);

}  // namespace lockstep
