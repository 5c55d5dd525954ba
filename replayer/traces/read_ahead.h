#pragma once

#include <future>

#include "replayer/traces/trace_source.h"

namespace lockstep {

/// A trace that another thread reads a little ahead, so that two can be parsed at once. It suits a
/// consumer that seldom asks for `state` or `observation`, since those parse the line again.
class ReadAheadSource final : public StoredSource {
 public:
  explicit ReadAheadSource(std::unique_ptr<TraceSource> trace);

  bool advance() override;
  const Header& header() override { return trace_->header(); }
  [[nodiscard]] StateAccess state_access() const override { return StateAccess::every_tick; }
  std::optional<Keyframe> state() override;
  [[nodiscard]] ByteView dynamic_state() const override { return state_; }
  const Ending& read_to_end() override;
  [[nodiscard]] std::vector<std::string> notes() const override { return trace_->notes(); }
  [[nodiscard]] std::string name() const override { return trace_->name(); }

 private:
  /// Frames whose line, state and input lie end to end in `bytes`.
  struct Batch {
    struct Entry {
      Tick tick;
      TickHashes hashes;
      std::array<std::size_t, 3> sizes;
    };
    std::vector<Entry> entries;
    Bytes bytes;
  };

  void read_into(Batch batch);

  std::unique_ptr<TraceSource> trace_;
  Batch batch_;
  std::size_t next_ = 0;
  ByteView unread_;  ///< of the batch's bytes
  ByteView line_;
  ByteView state_;
  std::future<Batch> coming_;  ///< last, so that its thread ends first
};

}  // namespace lockstep
