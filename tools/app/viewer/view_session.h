#pragma once

#include <list>

#include "tools/app/viewer/messages.h"
#include "tools/app/viewer/seeker.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

struct ViewOptions {
  std::filesystem::path file;
  std::optional<std::filesystem::path> other;  ///< the ghost's file
  std::optional<ChildCommand> base;            ///< the ghost's build
  TuningOverrides overrides;                   ///< of the run, and not of the ghost
};

/// The state behind `lockstep view`: a run and its ghost. It answers the page's requests about
/// them, and must be used on the thread that created it.
class ViewSession {
 public:
  /// Throws `Error` for a file that cannot be read or run.
  ViewSession(const Game& game, const ViewOptions& options);

  [[nodiscard]] Tick last_tick() const;
  [[nodiscard]] Scenery scenery() { return run_.seeker->scenery(); }

  /// Sets the tick that a page opens at.
  void begin_at(Tick tick) { first_shown_ = tick; }

  /// Returns `{"answer": ...}`, with null for "ask again", or `{"error": "..."}`.
  std::string answer(const ViewRequest& request);

 private:
  /// One of the two runs.
  struct Side {
    Seeker* seeker = nullptr;
    bool as_recorded = false;  ///< or else as its build runs the inputs
    std::string label;

    [[nodiscard]] std::optional<FrameState> at(Tick tick) const;
    [[nodiscard]] std::optional<Frame> hashes_at(Tick tick) const;
    [[nodiscard]] SpeedSeries speeds_around(Tick tick, EntityId entity) const;
  };
  struct FramePair {
    FrameState run;
    std::optional<FrameState> ghost;
  };

  /// Whether there is a second run to draw. A recording that replays identically has none.
  [[nodiscard]] bool has_ghost() const;
  std::optional<FramePair> frames_at(Tick tick);
  void compare_further();

  Timeline outline(std::size_t marks_had);
  void add_keyframes(Timeline& outline) const;
  void add_events(std::size_t marks_had, Timeline& outline) const;
  std::optional<FrameResponse> picture(Tick tick);
  std::optional<DetailsResponse> details(Tick tick, EntityId entity);

  std::list<LoadedRecording> recordings_;
  std::list<Seeker> seekers_;
  Side run_;
  Side ghost_;
  Tick first_shown_ = 0;
  FirstDivergence divergence_;
  Tick compared_ = 0;  ///< ticks, from 0
};

}  // namespace lockstep::viewer
