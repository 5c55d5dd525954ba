#include "tools/app/viewer/runs/spooling_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "replayer/traces/trace_source.h"

namespace lockstep::viewer {
namespace {

/// A trace knows its ticks from its scan, and any other file is read once more for them.
TimeSpan span_of(const Game& game, StoredSource& source) {
  TimeSpan span{.rate = source.header().rate};
  std::uint64_t count = 0;
  if (const auto* trace = dynamic_cast<const TraceSource*>(&source)) {
    span.first = trace->remaining().first_tick();
    span.last = trace->remaining().last_tick();
    count = trace->remaining().size();
  } else {
    for (const auto again = open_stored_run(game, source.name()); again->advance();) {
      span.last = again->frame().tick;
      span.first = count++ == 0 ? span.last : span.first;
    }
  }
  const std::uint64_t steps = std::max<std::uint64_t>(count - 1, 1);
  span.spacing = std::max(static_cast<Tick>((span.last - span.first) / steps), 1U);
  return span;
}

}  // namespace

SpoolingReader::SpoolingReader(const Game& game, std::unique_ptr<StoredSource> source)
    : source_(std::move(source)), span_(span_of(game, *source_)), frames_(source_->header()) {
  if (!spool_next() || observation_ == nullptr) {
    throw Error(name() + ": it holds no state to draw beside the other files");
  }
}

bool SpoolingReader::spool_next() {
  if (!source_->advance()) {
    return false;
  }
  observation_ = source_->has_state() ? &frames_.add(*source_) : nullptr;
  tick_ = source_->frame().tick;
  return true;
}

bool SpoolingReader::advance() {
  try {
    if (spool_next()) {
      return true;
    }
    if (const Ending& ending = source_->read_to_end(); !ending.complete()) {
      damage_ = fmt::format("{} is {}, and is shown up to tick {}.", name(), ending.damage, tick_);
    }
  } catch (const std::exception& error) {
    damage_ = fmt::format("{}. It is shown up to tick {}.", error.what(), tick_);
  }
  has_ended_ = true;
  return false;
}

std::vector<std::string> SpoolingReader::closing_notes(Tick last_tick) const {
  std::vector<std::string> notes = source_->notes();
  if (is_damaged()) {
    notes.insert(notes.begin(), damage_);
  } else if (tick_ < last_tick) {
    notes.push_back(fmt::format("{} ends at tick {}.", name(), tick_));
  }
  return notes;
}

}  // namespace lockstep::viewer
