#include "replayer/blame/write_search.h"

#include <charconv>
#include <chrono>

#include "replayer/blame/differing_write.h"

namespace lockstep {
namespace {

constexpr std::size_t max_fields = 64;
constexpr std::chrono::seconds max_search_time{8};

/// Returns the path with its last index moved by `step`, or nothing if it has no such index.
std::optional<std::string> neighbour_of(const std::string& path, int step) {
  for (std::size_t open = path.size(); open-- > 0;) {
    int index = 0;
    const char* end = std::from_chars(&path[open + 1], &path[path.size()], index).ptr;
    if (path[open] == '[' && end != &path[open + 1] && *end == ']') {
      return index + step < 0
                 ? std::nullopt
                 : std::optional(path.substr(0, open + 1) + std::to_string(index + step) + end);
    }
  }
  return std::nullopt;
}

/// Returns the position of the first letter in which two texts differ.
std::uint32_t first_unequal_letter(const FieldChange& change) {
  const auto* base = change.base ? change.base->as<std::string>() : nullptr;
  const auto* head = change.head ? change.head->as<std::string>() : nullptr;
  return base == nullptr || head == nullptr
             ? 0
             : static_cast<std::uint32_t>(std::ranges::mismatch(*base, *head).in1 - base->begin());
}

/// Watches one field after another, each on both builds, for as long as one may have gone wrong
/// earlier than the best so far.
class WriteSearch {
 public:
  WriteSearch(Cursors& cursors, const FirstSystem& system, Blame& found)
      : cursors_(cursors),
        system_(system),
        found_(found),
        changes_(system.divergence.system_fields) {
    changes_.resize(std::min(changes_.size(), max_fields));
  }

  void run() {
    best_ = watch(0);
    for (const WatchedWrites& side : best_.sides) {
      if (!side.obstacle.empty()) {
        found_.notes.push_back(side.obstacle);
        return;
      }
    }
    for (std::size_t field = 1; field < changes_.size(); ++field) {
      if (best_.may_follow(field)) {
        challenge(field);
      }
    }
    while (best_.is_shift() && (challenge_neighbour(1) || challenge_neighbour(-1))) {
    }
    if (is_out_of_time_) {
      found_.notes.emplace_back("time ran out, so another field may have gone wrong earlier");
    }
    describe();
  }

 private:
  /// Returns whether the field went wrong earlier, and is now the best.
  bool challenge(std::size_t field) {
    if ((is_out_of_time_ = std::chrono::steady_clock::now() - began_ > max_search_time)) {
      return false;
    }
    WriteHistories other = watch(field);
    const bool is_earlier = best_.follows(other);
    if (is_earlier) {
      best_ = std::move(other);
    }
    return is_earlier;
  }

  /// An item without an id changes its path when its list shifts, so its wrong value was written
  /// under a neighbour's.
  bool challenge_neighbour(int step) {
    FieldChange neighbour = changes_[best_.field];
    const std::optional<std::string> path = neighbour_of(neighbour.path, step);
    if (!path) {
      return false;
    }
    neighbour.path = *path;
    changes_.push_back(std::move(neighbour));
    return challenge(changes_.size() - 1);
  }

  WriteHistories watch(std::size_t field) {
    WatchRequest request{.watched = static_cast<std::uint32_t>(field),
                         .letter = first_unequal_letter(changes_[field])};
    std::ranges::transform(changes_, std::back_inserter(request.paths), &FieldChange::path);
    WriteHistories histories{field};
    for (std::size_t side = 0; side < cursors_.size(); ++side) {
      request.marks = system_.marks[side];
      const StepBatch step = cursors_[side].step_after(system_.divergence.tick - 1);
      histories.sides[side] = cursors_[side].run().runner.step_watched(step, request);
    }
    if (histories.sides[0].obstacle.empty() && histories.sides[1].obstacle.empty()) {
      histories.find_differing(changes_[field].draws);
    }
    return histories;
  }

  void describe() const {
    if (!best_.is_located()) {
      found_.notes.emplace_back(
          best_.sides[0].is_cut || best_.sides[1].is_cut
              ? "the field is written too often to follow; more profile marks would narrow it down"
              : "gdb saw no write: an adapter may store the field from memory that lies "
                "elsewhere, or this machine has no hardware watchpoints");
      return;
    }
    found_.field = changes_[best_.field];
    const std::size_t writer = best_.differing[0] ? 0 : 1;
    const std::size_t position = *best_.differing[writer];
    const WatchedWrites& history = best_.sides[writer];
    found_.before = (position > 0 ? history.writes[position - 1].after : history.before).text;
    for (std::size_t side = 0; side < found_.writes.size(); ++side) {
      const WatchedWrite* write = best_.write_of(side);
      found_.writes[side] = write != nullptr ? BlamedWrite{write->after.text, true, write->stack}
                                             : BlamedWrite{found_.before};
      note_missing_lines(found_.writes[side].stack, cursors_[side].run().runner, found_);
    }
    if (best_.has_merged_draws) {
      found_.notes.emplace_back(
          "the compiler stores several draws at once, so this may be another draw of the same "
          "system; build both sides with -O0 to be sure");
    }
  }

  Cursors& cursors_;
  const FirstSystem& system_;
  Blame& found_;
  std::vector<FieldChange> changes_;
  WriteHistories best_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool is_out_of_time_ = false;
};

}  // namespace

void find_write(Cursors& cursors, const FirstSystem& system, Blame& found) {
  WriteSearch(cursors, system, found).run();
}

void note_missing_lines(const std::vector<StackFrame>& stack, const Runner& runner, Blame& found) {
  const auto lacks_line = [](const StackFrame& frame) { return frame.file.empty(); };
  // Lockstep's own libraries have none, and the user need not mind that.
  const auto is_users = [&](const StackFrame& frame) {
    return lacks_line(frame) && !frame.function.starts_with("lockstep::");
  };
  const auto lacks_source = [&](const StackFrame& frame) {
    return !lacks_line(frame) && frame.source.empty();
  };
  const auto note_once = [&](const std::string& note) {
    if (std::ranges::count(found.notes, note) == 0) {
      found.notes.push_back(note);
    }
  };
  if (!stack.empty() &&
      (std::ranges::all_of(stack, lacks_line) || std::ranges::any_of(stack, is_users))) {
    note_once(runner.name() + " lacks line tables; rebuild it with -g, and do not strip it");
  }
  if (!stack.empty() && lacks_source(stack.front())) {
    note_once(stack.front().file + " is not quoted: it is newer than " + runner.name() +
              ", or was not found; rebuild, or run this in the checkout");
  }
}

}  // namespace lockstep
