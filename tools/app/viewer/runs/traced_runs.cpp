// Traces and recordings of programs. A thread reads them side by side, compares them as `diff`
// does, and spools their frames.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "core/contract/dynamic_value.h"
#include "tools/app/viewer/runs/trace_reader.h"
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

class TracedRuns final : public ViewedRuns {
 public:
  explicit TracedRuns(const ViewOptions& options);
  ~TracedRuns() override {
    stopped_ = true;
    thread_.join();
  }

  [[nodiscard]] TimeSpan span() const override { return span_; }
  [[nodiscard]] bool is_trace() const override { return true; }
  Scenery scenery() override { return {.name = game_}; }
  void describe(std::size_t marks_had, Timeline& outline) override;
  std::optional<FramePair> frames_at(Tick tick, Purpose purpose) override;

  SpeedPair speeds(EntityId entity, Tick from, Tick to) override {
    return {run_->frames().speeds(entity, from, to),
            ghost_ ? ghost_->frames().speeds(entity, from, to) : SpeedSeries{}};
  }

 private:
  /// Takes in the next tick that either trace has. Returns false once both have ended.
  bool read_next();
  [[nodiscard]] bool differs_at(Tick tick) const;
  void mark_events(Tick tick);

  std::unique_ptr<TraceReader> run_;
  std::unique_ptr<TraceReader> ghost_;  ///< or null
  double epsilon_;
  TimeSpan span_;
  std::string game_;

  std::mutex mutex_;  ///< guards the next five
  Tick ready_ = 0;
  FirstDivergence divergence_;
  EventLog events_;
  std::optional<Extent> extent_;
  std::vector<std::string> notes_;

  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

TracedRuns::TracedRuns(const ViewOptions& options) : epsilon_(options.epsilon.value_or(0.0)) {
  auto second = std::async(std::launch::async, [&] {
    return options.other ? std::make_unique<TraceReader>(*options.other, options.ignored) : nullptr;
  });
  run_ = std::make_unique<TraceReader>(options.file, options.ignored);
  ghost_ = second.get();
  span_ = run_->span();
  game_ = run_->source().header().game;
  if (ghost_) {
    const TimeSpan other = ghost_->span();
    span_.first = std::min(span_.first, other.first);
    span_.last = std::max(span_.last, other.last);
    if (other.rate != span_.rate) {
      notes_.push_back(fmt::format("{} has {} ticks a second, and {} has {}. Ticks are paired.",
                                   run_->name(), span_.rate.per_second, ghost_->name(),
                                   other.rate.per_second));
    }
  }
  read_next();
  thread_ = std::thread([this] {
    while (!stopped_ && read_next()) {
    }
    const std::lock_guard lock(mutex_);
    ready_ = span_.last;
  });
}

bool TracedRuns::read_next() {
  const std::optional<Tick> own = run_->tick();
  const std::optional<Tick> other = ghost_ ? ghost_->tick() : std::nullopt;
  if (!own && !other) {
    return false;
  }
  const Tick tick = own && other ? std::min(*own, *other) : own ? *own : *other;
  for (TraceReader* reader : {run_.get(), ghost_.get()}) {
    if (reader == nullptr || reader->tick() != tick) {
      continue;
    }
    const std::lock_guard lock(mutex_);
    widen(extent_, reader->source().observation());
    if (reader == run_.get()) {
      mark_events(tick);
    }
  }
  const bool diverges = ghost_ && !divergence_.tick && differs_at(tick);
  std::vector<std::string> notes;
  for (TraceReader* reader : {run_.get(), ghost_.get()}) {
    if (reader != nullptr && reader->tick() == tick && !reader->advance()) {
      std::ranges::move(reader->closing_notes(span_.last), std::back_inserter(notes));
    }
  }
  const std::lock_guard lock(mutex_);
  divergence_ = diverges ? FirstDivergence{tick, tick} : divergence_;
  std::ranges::move(notes, std::back_inserter(notes_));
  ready_ = tick;
  return true;
}

bool TracedRuns::differs_at(Tick tick) const {
  if (run_->tick() != ghost_->tick()) {
    // A trace that damage has ended may be of the same run.
    return !(run_->tick() == tick ? ghost_ : run_)->is_damaged();
  }
  const TraceSource& own = run_->source();
  const TraceSource& other = ghost_->source();
  return own.frame().hashes != other.frame().hashes &&
         !(epsilon_ > 0.0 && are_close(own.dynamic_state(), other.dynamic_state(), epsilon_));
}

void TracedRuns::mark_events(Tick tick) {
  TraceSource& source = run_->source();
  const Observation& seen = source.observation();
  for (std::size_t index = 0; index < seen.events.size(); ++index) {
    const Event& event = seen.events[index];
    if (events_.count(tick, event.type, span_.last - span_.first)) {
      // A trace's entity may have the id that elsewhere means nobody.
      const bool has_subject =
          event.subject != EntityId::none ||
          dynamic_number_at(source.dynamic_state(), fmt::format("events[{}].subject", index));
      events_.marks.push_back(marker_of(tick, event, has_subject, seen));
    }
  }
}

void TracedRuns::describe(std::size_t marks_had, Timeline& outline) {
  outline.run = run_->name();
  outline.ghost = ghost_ ? std::optional(ghost_->name()) : std::nullopt;
  const std::lock_guard lock(mutex_);
  outline.ready = ready_;
  outline.notes = notes_;
  outline.divergence = divergence_;
  outline.extent = extent_;
  outline.events = events_.counts;
  const auto marks = std::span(events_.marks).subspan(std::min(marks_had, events_.marks.size()));
  outline.marks.assign(marks.begin(), marks.end());
}

std::optional<FramePair> TracedRuns::frames_at(Tick tick, Purpose purpose) {
  if (const std::lock_guard lock(mutex_); ready_ < tick) {
    return std::nullopt;
  }
  FramePair frames = run_->frames().at(tick, purpose);
  if (ghost_) {
    FramePair other = ghost_->frames().at(tick, purpose);
    if (other.run.tick == tick || other.run.tick == frames.run.tick) {
      frames.ghost = std::move(other.run);
    }
    frames.previous = std::max(frames.previous, other.previous);
    frames.next = frames.next && other.next ? std::min(frames.next, other.next)
                                            : std::max(frames.next, other.next);
  }
  return frames;
}

}  // namespace

std::unique_ptr<ViewedRuns> open_traced_runs(const ViewOptions& options) {
  return std::make_unique<TracedRuns>(options);
}

}  // namespace lockstep::viewer
