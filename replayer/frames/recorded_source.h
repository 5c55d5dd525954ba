#pragma once

#include <functional>

#include "recorder/reader.h"
#include "replayer/frames/frame_source.h"

namespace lockstep {

/// The frames that a recording stores: hashes and inputs at every tick, section hashes at
/// checkpoints, and state at keyframes. A saved ring has both at every tick.
class RecordedSource : public FrameSource {
 public:
  /// Streams a file. `reader` outlives the source.
  explicit RecordedSource(Reader& reader)
      : RecordedSource(reader.header(), [&reader] { return reader.next(); }) {}

  /// `next` returns each record in turn, and then null. `header` outlives the source.
  RecordedSource(const Header& header, std::function<const TickRecord*()> next)
      : header_(header), next_(std::move(next)) {}

  bool advance() override;
  const Header& header() override { return header_; }
  [[nodiscard]] StateAccess state_access() const override {
    return header_.is_ring      ? StateAccess::every_tick
           : header_.is_compact ? StateAccess::none
                                : StateAccess::keyframes;
  }
  [[nodiscard]] bool has_state() const override { return record_->keyframe.has_value(); }
  std::optional<Keyframe> state() override { return record_->keyframe; }
  [[nodiscard]] std::optional<std::vector<SectionHash>> section_hashes() const override;

 private:
  const Header& header_;
  std::function<const TickRecord*()> next_;
  const TickRecord* record_ = nullptr;
};

}  // namespace lockstep
