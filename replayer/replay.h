#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "recorder/reader.h"
#include "replayer/divergence.h"

namespace lockstep {

/// Sees each tick of a run from 0, with the input that led to it. To stop the run, it throws.
using Observer = std::function<void(const Run& run, ByteView input)>;

enum class Verdict {
  identical,
  state_only,  ///< the state or its layout differs, and every observation is equal
  diverged,
};

std::string_view to_text(Verdict verdict);

struct TuningChange {
  std::string key;
  std::optional<double> base;  ///< as recorded
  std::optional<double> head;  ///< in this replay
  LOCKSTEP_FIELDS(key, base, head)
};

struct ReplayOptions {
  TuningOverrides overrides{};  ///< on top of the recording's own
  bool to_the_end = false;      ///< go on simulating when the divergence has been explained
  Observer observer{};
  std::optional<Tick> last_tick{};  ///< stop here at the latest
};

struct ReplayResult {
  Verdict verdict = Verdict::identical;
  Tick ticks = 0;  ///< the steps that were compared
  Ending ending;
  std::optional<Divergence> divergence;
  std::vector<TuningChange> tuning;
  BuildIdentity recorded_by;
};

/// The recording's `RunSpec` as this build would write it. Throws `Error` for another game's.
RunSpec spec_in(const Header& header, const Game& game);

/// Runs the recorded inputs on this build and compares every tick. Damage ends the comparison and
/// is in the result; a file with nothing to replay is an `Error` that names it.
ReplayResult replay(const Game& game, const std::filesystem::path& path,
                    const ReplayOptions& options = {});

}  // namespace lockstep
