// Files that hold their own state, such as traces and saved rings. A thread reads them side by
// side, compares them as `diff` does, and spools their frames.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "replayer/compare/source_pair.h"
#include "replayer/frames/runner.h"
#include "replayer/playback/playback.h"
#include "tools/app/viewer/runs/spooling_reader.h"
#include "tools/app/viewer/state/number_at.h"

namespace lockstep::viewer {
namespace {

void widen(std::optional<Extent>& extent, const Observation& observation) {
  for (const ObservedEntity& seen : observation.entities) {
    const Vec2 at = seen.position;
    const auto [low, high, bottom, top] = extent.value_or(Extent{at, at, seen.y, seen.y});
    extent = {{std::min(low.x, at.x), std::min(low.z, at.z)},
              {std::max(high.x, at.x), std::max(high.z, at.z)},
              std::min(bottom, seen.y),
              std::max(top, seen.y)};
  }
}

class SpooledRuns final : public ViewedRuns {
 public:
  SpooledRuns(const Game& game, StoredSources sources, const ViewOptions& options);
  ~SpooledRuns() override {
    stopped_ = true;
    thread_.join();
  }

  [[nodiscard]] TimeSpan span() const override { return span_; }
  [[nodiscard]] bool is_trace() const override { return is_trace_; }
  Scenery scenery() override { return scenery_; }
  void describe(std::size_t marks_had, Timeline& outline) override;
  std::optional<FramePair> frames_at(Tick tick, Purpose purpose) override;

  SpeedPair speeds(EntityId entity, Tick from, Tick to) override {
    return {run().frames().speeds(entity, from, to),
            readers_.size() > 1 ? readers_[1]->frames().speeds(entity, from, to) : SpeedSeries{}};
  }

  std::optional<std::vector<Explanation>> explain(EntityId /*entity*/, Tick /*tick*/,
                                                  Purpose /*purpose*/) override {
    return std::vector<Explanation>{};
  }

  void read_entities(const std::function<void(const EntityLog&)>& read) override {
    const std::lock_guard lock(mutex_);
    read(entities_);
  }

 private:
  using Readers = std::vector<SpoolingReader*>;

  [[nodiscard]] SpoolingReader& run() const { return *readers_[0]; }
  void load_scenery(const Game& game);

  /// Takes in the next tick that any file has. Returns false once all have ended.
  bool read_next();
  void compare(Tick tick, const Readers& present, FirstDivergence& found) const;
  void mark_events(Tick tick, const Observation& seen);

  std::vector<std::unique_ptr<SpoolingReader>> readers_;  ///< the solid run, and then its ghosts
  bool is_trace_;
  bool are_peers_;  ///< whether they may start and end apart
  double epsilon_;
  TimeSpan span_;
  Scenery scenery_;
  bool has_shared_tick_ = false;

  std::mutex mutex_;  ///< guards the next six
  Tick ready_ = 0;
  FirstDivergence divergence_;
  EventLog events_;
  EntityLog entities_;
  std::optional<Extent> extent_;
  std::vector<std::string> notes_;

  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

SpooledRuns::SpooledRuns(const Game& game, StoredSources sources, const ViewOptions& options)
    : is_trace_(sources[0]->header().is_trace),
      are_peers_(options.are_peers || !is_trace_),
      epsilon_(options.epsilon.value_or(0.0)) {
  for (std::unique_ptr<StoredSource>& source : sources) {
    readers_.push_back(std::make_unique<SpoolingReader>(game, std::move(source)));
  }
  span_ = run().span();
  for (const auto& reader : readers_) {
    const TimeSpan other = reader->span();
    span_.first = std::min(span_.first, other.first);
    span_.last = std::max(span_.last, other.last);
    if (other.rate != span_.rate) {
      notes_.push_back(fmt::format("{} has {} ticks a second, and {} has {}. Ticks are paired.",
                                   run().name(), span_.rate.per_second, reader->name(),
                                   other.rate.per_second));
    }
    if (reader->source().state_access() == StateAccess::keyframes) {
      notes_.push_back(reader->name() + " is drawn only at its keyframes.");
    }
  }
  load_scenery(game);
  read_next();
  thread_ = std::thread([this] {
    while (!stopped_ && read_next()) {
    }
    const std::lock_guard lock(mutex_);
    if (readers_.size() > 1 && are_peers_ && !has_shared_tick_) {
      notes_.emplace_back("The files share no tick, so nothing is compared.");
    }
    ready_ = span_.last;
  });
}

/// A recording's level is built by starting its game. Its entities can be drawn without that.
void SpooledRuns::load_scenery(const Game& game) {
  const Header& header = run().source().header();
  scenery_.name = header.game;
  if (is_trace_) {
    return;
  }
  try {
    const std::unique_ptr<Runner> runner = local_runner(game);
    // Only the level is wanted, so it does not matter at which tick the file begins.
    runner->start(
        recorded_spec({.game = header.game, .spec = header.spec, .rate = header.rate}, game));
    scenery_ = runner->scenery();
    for (const auto& other : std::span(readers_).subspan(1)) {
      if (const auto note =
              mismatch_note(game, run().name(), header, other->name(), other->source().header())) {
        notes_.push_back(*note);
      }
    }
  } catch (const Error& error) {
    notes_.push_back(fmt::format("The level is not drawn. {}: {}.", run().name(), error.what()));
  }
}

bool SpooledRuns::read_next() {
  Readers present;
  for (const auto& reader : readers_) {
    if (reader->tick() && !present.empty() && reader->tick() < present[0]->tick()) {
      present.clear();
    }
    if (reader->tick() && (present.empty() || reader->tick() == present[0]->tick())) {
      present.push_back(reader.get());
    }
  }
  if (present.empty()) {
    return false;
  }
  const Tick tick = *present[0]->tick();
  has_shared_tick_ = has_shared_tick_ || present.size() > 1;
  FirstDivergence found = divergence_;
  if (!found.visible) {
    compare(tick, present, found);
  }
  std::vector<std::string> notes;
  for (SpoolingReader* reader : present) {
    if (const Observation* seen = reader->observation()) {
      const std::lock_guard lock(mutex_);
      if (is_trace_) {
        widen(extent_, *seen);
      }
      if (reader == &run()) {
        mark_events(tick, *seen);
        entities_.add(tick, *seen);
      }
    }
    if (!reader->advance()) {
      std::ranges::move(reader->closing_notes(are_peers_ ? 0 : span_.last),
                        std::back_inserter(notes));
    }
  }
  const std::lock_guard lock(mutex_);
  divergence_ = found;
  std::ranges::move(notes, std::back_inserter(notes_));
  // The last tick is ready only with the notes that follow it.
  ready_ = tick < span_.last || tick == span_.first ? tick : ready_;
  return true;
}

void SpooledRuns::compare(Tick tick, const Readers& present, FirstDivergence& found) const {
  // A trace that damage has ended may be of the same run.
  if (!are_peers_ && present.size() < readers_.size() &&
      !readers_[present[0] == &run() ? 1 : 0]->is_damaged()) {
    found = {tick, tick};
  }
  for (auto one = present.begin(); one != present.end(); ++one) {
    for (auto other = one + 1; other != present.end(); ++other) {
      const StoredSource& base = (*one)->source();
      const StoredSource& head = (*other)->source();
      if (!have_same_state(base, head, epsilon_)) {
        found.compare(tick, base.frame().hashes, head.frame().hashes);
        found.visible = is_trace_ ? found.tick : found.visible;
      }
    }
  }
}

void SpooledRuns::mark_events(Tick tick, const Observation& seen) {
  for (std::size_t index = 0; index < seen.events.size(); ++index) {
    const Event& event = seen.events[index];
    if (events_.count(tick, event.type, span_.last - span_.first)) {
      // A trace's entity may have the id that elsewhere means nobody.
      const bool has_subject =
          event.subject != EntityId::none ||
          (is_trace_ && dynamic_number_at(run().source().dynamic_state(),
                                          fmt::format("events[{}].subject", index)));
      events_.marks.push_back(marker_of(tick, event, has_subject, seen));
    }
  }
}

void SpooledRuns::describe(std::size_t marks_had, Timeline& outline) {
  outline.run = run().name();
  for (const auto& ghost : std::span(readers_).subspan(1)) {
    outline.add_ghost(ghost->name());
  }
  const std::lock_guard lock(mutex_);
  outline.ready = ready_;
  outline.notes = notes_;
  outline.divergence = divergence_;
  outline.extent = extent_;
  outline.events = events_.counts;
  const auto marks = std::span(events_.marks).subspan(std::min(marks_had, events_.marks.size()));
  outline.marks.assign(marks.begin(), marks.end());
}

std::optional<FramePair> SpooledRuns::frames_at(Tick tick, Purpose purpose) {
  if (const std::lock_guard lock(mutex_); ready_ < tick) {
    return std::nullopt;
  }
  FramePair frames = run().frames().at(tick, purpose);
  for (std::size_t index = 1; index < readers_.size(); ++index) {
    FramePair other = readers_[index]->frames().at(tick, purpose);
    std::optional<FrameState>& ghost =
        index == 1 ? frames.ghost : frames.more_ghosts.emplace_back();
    if (other.run.tick == tick || other.run.tick == frames.run.tick) {
      ghost = std::move(other.run);
    }
    frames.previous = std::max(frames.previous, other.previous);
    frames.next = frames.next && other.next ? std::min(frames.next, other.next)
                                            : std::max(frames.next, other.next);
  }
  return frames;
}

}  // namespace

std::unique_ptr<ViewedRuns> open_spooled_runs(const Game& game, StoredSources sources,
                                              const ViewOptions& options) {
  return std::make_unique<SpooledRuns>(game, std::move(sources), options);
}

}  // namespace lockstep::viewer
