#include "replayer/peers/compare_peers.h"

#include <fmt/format.h>

#include <algorithm>

#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/source_pair.h"

namespace lockstep {
namespace {

/// Each costs another reading of two files.
constexpr std::size_t max_peer_differences = 8;

/// A trace that has lost its heading has the default rate, which then says nothing.
bool states_its_rate(const Header& header) {
  return !header.game.empty() || header.rate != TickRate{};
}

/// Advances two sources to the next tick that both have. Returns false if there is none.
bool advance_together(FrameSource& base, FrameSource& head) {
  bool has_both = base.advance() && head.advance();
  while (has_both && base.frame().tick != head.frame().tick) {
    has_both = (base.frame().tick < head.frame().tick ? base : head).advance();
  }
  return has_both;
}

class PeerComparer {
 public:
  PeerComparer(const Game& game, const std::vector<std::string>& files,
               const TraceReadOptions& options, double epsilon)
      : game_(game), options_(options), epsilon_(epsilon), agreement_(files.size()) {
    for (const std::string& file : files) {
      sources_.push_back(open_stored_run(game, file, options));
      result_.files.push_back({.file = file, .dropped = sources_.back()->header().dropped});
    }
  }

  PeerComparison compare() {
    check_headers();
    compare_frames();
    for (std::size_t peer = 0; peer < sources_.size(); ++peer) {
      if (const Ending& ending = sources_[peer]->read_to_end(); !ending.complete()) {
        result_.files[peer].damage = ending.damage;
      }
      std::ranges::move(sources_[peer]->notes(), std::back_inserter(result_.notes));
    }
    sources_.clear();
    result_.splits = agreement_.splits();
    check_connected();
    for (const PeerSplit& split : result_.splits) {
      for (const PeerPair& pair : split.pairs) {
        if (result_.differences.size() < max_peer_differences) {
          result_.differences.push_back({split.tick, pair, compare_pair(pair, split.tick)});
        }
      }
    }
    return std::move(result_);
  }

 private:
  void check_headers() {
    StoredSource* timed = nullptr;
    for (const std::unique_ptr<StoredSource>& source : sources_) {
      if (source->header().is_compact) {
        throw Error(source->name() +
                    ": a golden holds only short hashes, so it cannot be a peer; use `record`");
      }
      for (const std::unique_ptr<StoredSource>& other : sources_) {
        check_comparable(*source, *other, epsilon_);
      }
      if (!states_its_rate(source->header())) {
        continue;
      }
      if (timed != nullptr && result_.rate != source->header().rate) {
        throw Error(fmt::format(
            "{} has {} ticks a second and {} has {}, so they are not of one match", timed->name(),
            result_.rate.per_second, source->name(), source->header().rate.per_second));
      }
      timed = source.get();
      result_.rate = source->header().rate;
    }
  }

  void compare_frames() {
    PeerGroup unfinished;
    for (std::size_t peer = 0; peer < sources_.size(); ++peer) {
      if (advance(peer)) {
        unfinished.push_back(peer);
      }
    }
    const auto tick_of = [&](std::size_t peer) { return sources_[peer]->frame().tick; };
    for (PeerGroup present; !unfinished.empty();) {
      const Tick tick = tick_of(std::ranges::min(unfinished, {}, tick_of));
      present = unfinished;
      std::erase_if(present, [&](std::size_t peer) { return tick_of(peer) != tick; });
      if (present.size() > 1) {
        compare_states(tick, present);
        compare_inputs(tick, present);
      }
      for (const std::size_t peer : present) {
        if (!advance(peer)) {
          std::erase(unfinished, peer);
        }
      }
    }
  }

  bool advance(std::size_t peer) {
    if (!sources_[peer]->advance()) {
      return false;
    }
    const Frame& frame = sources_[peer]->frame();
    PeerFile& file = result_.files[peer];
    file.first_tick = file.ticks++ == 0 ? frame.tick : file.first_tick;
    file.last_tick = frame.tick;
    // A recording holds every input, so one that is empty is known to be.
    result_.has_inputs |= !frame.input.empty() || !sources_[peer]->header().is_trace;
    return true;
  }

  void compare_states(Tick tick, const PeerGroup& present) {
    ++result_.ticks;
    const auto agree = [&](std::size_t a, std::size_t b) {
      if (have_same_state(*sources_[a], *sources_[b], epsilon_)) {
        return true;
      }
      const bool is_trace = sources_[a]->header().is_trace;
      result_.verdict =
          std::max(result_.verdict, is_trace ? Verdict::diverged : Verdict::state_only);
      return false;
    };
    agreement_.add(tick, present, agree);
    const auto seen = [&](std::size_t peer) { return sources_[peer]->frame().hashes.observation; };
    if (result_.verdict == Verdict::state_only &&
        std::ranges::any_of(present, [&](auto peer) { return seen(peer) != seen(present[0]); })) {
      result_.verdict = Verdict::diverged;
    }
  }

  void compare_inputs(Tick tick, const PeerGroup& present) {
    if (result_.inputs) {
      return;
    }
    PeerGroup known = present;
    std::erase_if(known, [&](std::size_t peer) { return !knows_input(*sources_[peer]); });
    const auto changes = [&](std::size_t base, std::size_t head) {
      return input_changes(*sources_[base], *sources_[head], epsilon_);
    };
    const std::vector<PeerGroup> groups =
        group_peers(known, [&](std::size_t a, std::size_t b) { return changes(a, b).empty(); });
    if (groups.size() > 1) {
      result_.inputs = {tick, groups, changes(groups[0][0], groups[1][0])};
    }
  }

  /// A difference is worth reporting whatever else is wrong, but agreement must cover every file.
  void check_connected() {
    const PeerGroup apart = agreement_.unconnected();
    if (apart.empty()) {
      return;
    }
    std::string ranges;
    for (const PeerFile& file : result_.files) {
      ranges +=
          fmt::format("{}{} has {} to {}{}", ranges.empty() ? "" : ", ", file.file, file.first_tick,
                      file.last_tick, file.defect() ? " and is " + *file.defect() : "");
    }
    if (result_.splits.empty()) {
      throw Error(result_.ticks == 0
                      ? "the files share no tick: " + ranges
                      : fmt::format("{} shares no tick with the files that agree: {}",
                                    result_.files[apart[0]].file, ranges));
    }
    for (const std::size_t peer : apart) {
      result_.notes.push_back(result_.files[peer].file + " shares no tick with most of the files");
    }
  }

  /// Only the whole vote shows which two to compare, so they are read again up to `tick`.
  [[nodiscard]] Comparison compare_pair(const PeerPair& pair, Tick tick) const {
    const auto base = open_stored_run(game_, result_.files[pair.base].file, options_);
    const auto head = open_stored_run(game_, result_.files[pair.head].file, options_);
    DivergenceTracker tracker(*base, *head, LayoutChanges::declared, epsilon_);
    while (!tracker.finished() && advance_together(*base, *head)) {
      if (base->frame().tick >= tick) {
        tracker.compare();
      }
    }
    if (!tracker.divergence()) {
      throw Error(fmt::format("{} or {} changed while it was read", base->name(), head->name()));
    }
    Comparison comparison;
    comparison.describe(base->header(), head->header());
    comparison.setup = setup_changes(base->header(), head->header());
    comparison.divergence = tracker.divergence();
    comparison.divergence->rate = result_.rate;
    return comparison;
  }

  const Game& game_;
  const TraceReadOptions& options_;
  double epsilon_;
  std::vector<std::unique_ptr<StoredSource>> sources_;
  PeerAgreement agreement_;
  PeerComparison result_;
};

}  // namespace

std::optional<std::string> PeerFile::defect() const {
  if (!dropped) {
    return damage;
  }
  return (damage ? *damage + ", and " : "") + dropped->text();
}

bool PeerComparison::is_complete() const {
  return std::ranges::none_of(files,
                              [](const PeerFile& file) { return file.damage || file.dropped; });
}

PeerGroup PeerComparison::odd() const {
  PeerGroup outvoted;
  for (const PeerSplit& split : splits) {
    for (std::size_t index = 1; split.has_majority && index < split.groups.size(); ++index) {
      outvoted.insert(outvoted.end(), split.groups[index].begin(), split.groups[index].end());
    }
  }
  std::ranges::sort(outvoted);
  return outvoted;
}

std::optional<PartedFirst> PeerComparison::parted_first() const {
  if (splits.empty()) {
    return inputs ? std::optional(PartedFirst::inputs) : std::nullopt;
  }
  const PeerSplit& first = splits[0];
  if (first.tick > 0 && !first.pairs[0].last_agreed) {
    return PartedFirst::unknown;
  }
  return inputs && inputs->tick <= first.tick ? PartedFirst::inputs : PartedFirst::state;
}

PeerComparison compare_peers(const Game& game, const std::vector<std::string>& files,
                             const TraceReadOptions& options, double epsilon) {
  return PeerComparer(game, files, options, epsilon).compare();
}

}  // namespace lockstep
