#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "recorder/reader.h"
#include "replayer/frames/frame_source.h"
#include "replayer/playback/scenario.h"

namespace lockstep {

/// A recording held in memory, for code that seeks in it or replays it many times.
struct LoadedRecording {
  std::string name;  ///< its path
  Header header;
  Ending ending;
  std::vector<TickHashes> hashes;  ///< by tick
  std::map<Tick, Bytes> inputs;    ///< those that are not empty, by the tick that they led to
  std::map<Tick, Keyframe> keyframes;
  std::map<Tick, HashChain> chains;  ///< of a golden

  /// Returns a run's hashes as this recording would hold them.
  [[nodiscard]] TickHashes as_stored(const TickHashes& whole) const {
    return header.is_compact ? shortened(whole) : whole;
  }

  /// Returns the input that led to `tick`; empty when there was none.
  [[nodiscard]] const Bytes& input_at(Tick tick) const;

  /// Returns the inputs of the steps after `tick`. The recording outlives the result.
  [[nodiscard]] InputSource inputs_after(Tick tick) const;
};

/// Loads the intact part of a file. Throws as `Reader` and `require_whole_run` do.
LoadedRecording load_recording(const std::filesystem::path& path);

/// Runs a scenario on this build and keeps its inputs and hashes, without keyframes. `each_tick`
/// may throw to stop.
LoadedRecording record_in_memory(const Game& game, const Scenario& scenario,
                                 const std::function<void()>& each_tick);

/// The inputs and hashes of a `LoadedRecording`, as frames.
class LoadedSource final : public FrameSource {
 public:
  /// `recording` outlives the source.
  explicit LoadedSource(const LoadedRecording& recording) : recording_(recording) {}

  bool advance() override;
  const Header& header() override { return recording_.header; }
  [[nodiscard]] StateAccess state_access() const override { return StateAccess::none; }
  std::optional<Keyframe> state() override { return std::nullopt; }

 private:
  const LoadedRecording& recording_;
  Tick next_ = 0;
};

}  // namespace lockstep
