#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// The parts of a trace that are left out of a comparison. A path is written as reports write it,
/// `units[id=7].x`, and covers all that lies under it. `*` stands for any key, and `[]`, `[*]` or
/// no subscript at all for any item.
///
/// It follows a walk through a line: each `enter` is matched by a `leave`.
class IgnoredPaths {
 public:
  /// Throws `Error` for a malformed path.
  explicit IgnoredPaths(std::vector<std::string> paths);

  /// Whether any path may lead further down from here.
  [[nodiscard]] bool is_active() const { return levels_.back() < rests_.size(); }

  /// Whether any path picks an item by its id, and whether any ends at a key `id`.
  [[nodiscard]] bool names_ids() const { return names_ids_; }
  [[nodiscard]] bool may_ignore_ids() const { return may_ignore_ids_; }

  /// Each steps down, and returns whether that part is ignored.
  bool enter_key(std::string_view key);
  bool enter_item(std::size_t index, std::string_view id);
  void leave();

  /// Returns the paths that nothing has matched so far.
  [[nodiscard]] std::vector<std::string> unused() const;

 private:
  /// What is still to be matched of one path.
  struct Rest {
    std::size_t path;
    std::size_t from;
  };

  /// `matched_length` returns how much of a rest this step takes, or `npos` if it does not match.
  template <class Match>
  bool enter(const Match& matched_length);

  std::vector<std::string> paths_;
  std::vector<bool> is_used_;
  bool names_ids_ = false;
  bool may_ignore_ids_ = false;
  std::vector<Rest> rests_;             ///< of every level of the walk
  std::vector<std::size_t> levels_{0};  ///< where each begins in `rests_`
};

}  // namespace lockstep
