#include "tools/app/viewer/runs/trace_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::viewer {
namespace {

TimeSpan span_of(TraceSource& source) {
  const SurvivingLines& lines = source.remaining();
  const std::uint64_t steps = std::max<std::uint64_t>(lines.size() - 1, 1);
  const auto spacing = static_cast<Tick>((lines.last_tick() - lines.first_tick()) / steps);
  return {lines.first_tick(), lines.last_tick(), source.header().rate, std::max(spacing, 1U)};
}

}  // namespace

TraceReader::TraceReader(const std::filesystem::path& file, const std::vector<std::string>& ignored)
    : source_(file, file, {.ignored = ignored}),
      span_(span_of(source_)),
      frames_(source_.header()) {
  spool_next();
}

bool TraceReader::spool_next() {
  if (!source_.advance()) {
    return false;
  }
  frames_.add(source_.frame().tick, source_.dynamic_state(), source_.observation());
  tick_ = source_.frame().tick;
  return true;
}

bool TraceReader::advance() {
  try {
    if (spool_next()) {
      return true;
    }
    if (const Ending& ending = source_.read_to_end(); !ending.complete()) {
      damage_ = fmt::format("{} is {}, and is shown up to tick {}.", name(), ending.damage, tick_);
    }
  } catch (const std::exception& error) {
    damage_ = fmt::format("{}. It is shown up to tick {}.", error.what(), tick_);
  }
  has_ended_ = true;
  return false;
}

std::vector<std::string> TraceReader::closing_notes(Tick last_tick) const {
  std::vector<std::string> notes = source_.notes();
  if (is_damaged()) {
    notes.insert(notes.begin(), damage_);
  } else if (tick_ < last_tick) {
    notes.push_back(fmt::format("{} ends at tick {}.", name(), tick_));
  }
  return notes;
}

}  // namespace lockstep::viewer
