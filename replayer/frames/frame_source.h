#pragma once

// The one stream that the harness reads. A run in this process, a run in another build, a recording
// and a trace all yield frames. Divergence tracking, metrics, expectations, reports and the viewer
// consume frames without knowing where they come from.

#include <functional>
#include <optional>
#include <vector>

#include "recorder/recording.h"

namespace lockstep {

/// The data that every source provides for each tick.
struct Frame {
  Tick tick = 0;
  ByteView input;  ///< the external input that led to this tick; empty when there was none
  TickHashes hashes;
  bool is_short = false;             ///< whether the hashes are a golden's, as are its sections'
  std::optional<HashChain> chain{};  ///< at a golden's checkpoints
};

/// Returns the input of each next step. An empty function leaves the playing to the game's script.
using InputSource = std::function<Bytes()>;

/// Where a source can give the full state.
enum class StateAccess {
  none,        ///< it holds hashes only
  keyframes,   ///< it was recorded
  every_tick,  ///< it is simulating
};

/// The frames of one run, in order. Everything but `advance` is about the current frame.
class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// Moves to the next frame; the first call moves to the first. Returns false at the end.
  virtual bool advance() = 0;

  /// Returns the current frame, which is valid until the next `advance`.
  [[nodiscard]] const Frame& frame() const { return frame_; }

  /// Returns the build, the tuning and the layouts of the run.
  virtual const Header& header() = 0;

  [[nodiscard]] virtual StateAccess state_access() const = 0;

  /// Whether `state` is at hand without simulating anything again.
  [[nodiscard]] virtual bool has_state() const { return state_access() == StateAccess::every_tick; }

  /// Returns the state and the observation as canonical bytes, or nothing if they are unknown.
  virtual std::optional<Keyframe> state() = 0;

  /// Returns the state without a copy if it is one dynamic value, as a trace's is; else no bytes.
  [[nodiscard]] virtual ByteView dynamic_state() const { return {}; }

  /// Says that `state` will not be called again, so the source need not keep any.
  virtual void discard_states() {}

  /// Returns the full hash of each section that is not empty, or nothing if they are unknown.
  [[nodiscard]] virtual std::optional<std::vector<SectionHash>> section_hashes() const {
    return std::nullopt;
  }

  /// Returns the observation, valid until the next call. Throws `Error` if the source lacks it.
  virtual const Observation& observation();

  /// Returns an id of this frame's events as the game wrote it.
  [[nodiscard]] virtual std::string id_text(EntityId id) const {
    return std::to_string(index_of(id));
  }

 protected:
  void set_frame(const Frame& frame) { frame_ = frame; }

 private:
  Frame frame_;
  Observation decoded_;
};

/// Returns the input of `source`'s current frame, for a run that follows it. Advance `source`
/// first.
inline InputSource inputs_of(const FrameSource& source) {
  return [&frame = source.frame()] { return Bytes(frame.input.begin(), frame.input.end()); };
}

/// Decodes a keyframe's observation, which any build may have written. Throws `Error` for bytes
/// that do not fit the header's layout.
Observation observation_in(const Keyframe& keyframe, const Header& header);

/// The same for the bytes alone, reusing the memory of `observation`.
void read_observation(ByteView bytes, const Header& header, Observation& observation);

}  // namespace lockstep
