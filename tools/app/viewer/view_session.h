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

  /// Where a page opens.
  struct Opening {
    Tick tick = 0;
    std::optional<std::string> entity;  ///< an id or a name
    std::string command;                ///< that opens these runs, without those two
  };
  void open_at(Opening opening) { opening_ = std::move(opening); }

  /// Returns `{"answer": ...}`, with null for "ask again", or `{"error": "..."}`.
  std::string answer(const ViewRequest& request);

 private:
  [[nodiscard]] Tick chart_reach() const;
  std::string json_for(const ViewRequest& request);
  Timeline outline(std::size_t marks_had);
  std::optional<FrameResponse> picture(Tick tick);
  std::optional<DetailsResponse> details(Tick tick, const ViewRequest& request);
  std::vector<KnownEntity> find(Tick tick, const ViewRequest& request);

  /// Adds the game's explanations of the entity. Returns false if they are not ready yet.
  bool add_why(DetailsResponse& details);

  /// Returns the explanations at the tick when an entity's mode changed, or null if they are not
  /// ready yet.
  const std::vector<Explanation>* explain_change(EntityId entity, Tick tick);

  std::unique_ptr<ViewedRuns> runs_;
  double epsilon_;
  Opening opening_;
  std::optional<std::pair<EntityId, Tick>> explained_change_;  ///< what the next is about
  std::vector<Explanation> change_lines_;
};

}  // namespace lockstep::viewer
