#pragma once

#include "tools/app/viewer/messages.h"
#include "tools/app/viewer/runs/viewed_runs.h"

namespace lockstep::viewer {

/// The state behind `lockstep view`: a run and its ghost. It answers the page's requests about
/// them, and must be used on the thread that created it.
class ViewSession {
 public:
  /// Throws `Error` for a file that cannot be read or run, and for an option that does not suit it.
  ViewSession(const Game& game, const ViewOptions& options);

  [[nodiscard]] TimeSpan span() const { return runs_->span(); }
  [[nodiscard]] bool is_trace() const { return runs_->is_trace(); }
  [[nodiscard]] Scenery scenery() { return runs_->scenery(); }

  /// Sets the tick that a page opens at.
  void begin_at(Tick tick) { first_shown_ = tick; }

  /// Returns `{"answer": ...}`, with null for "ask again", or `{"error": "..."}`.
  std::string answer(const ViewRequest& request);

 private:
  [[nodiscard]] Tick chart_reach() const;
  std::string json_for(const ViewRequest& request);
  Timeline outline(std::size_t marks_had);
  std::optional<FrameResponse> picture(Tick tick);
  std::optional<DetailsResponse> details(Tick tick, const ViewRequest& request);

  /// Samples a field for a short time, so that other requests do not wait for a whole chart.
  SamplesResponse samples(const ViewRequest& request);

  std::unique_ptr<ViewedRuns> runs_;
  double epsilon_;
  Tick first_shown_ = 0;
};

}  // namespace lockstep::viewer
