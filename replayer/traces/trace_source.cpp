#include "replayer/traces/trace_source.h"

#include <fmt/format.h>

#include "recorder/heartbeat.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/traces/traced_game.h"

namespace lockstep {
namespace {

std::string lines_text(std::uint64_t count) {
  return fmt::format("{} line{}", count, count == 1 ? "" : "s");
}

}  // namespace

void copy_pipe(const std::filesystem::path& pipe, const TemporaryFile& file) {
  constexpr std::size_t block_bytes = std::size_t{1} << 20U;
  InputFile input(pipe);
  for (std::string block; !(block = input.read(block_bytes)).empty();) {
    file.append({reinterpret_cast<const std::uint8_t*>(block.data()), block.size()});
  }
}

TraceSource::TraceSource(std::filesystem::path file, std::string name,
                         const TraceReadOptions& options)
    : file_(std::move(file)),
      name_(std::move(name)),
      parser_(options.ignored),
      measures_entities_(options.measures_entities) {
  if (std::error_code ignored; std::filesystem::is_fifo(file_, ignored)) {
    copy_pipe(file_, copy_.emplace());
    file_ = copy_->path();
  }
  scan();
  if (survivors_.size() == 0) {
    throw Error(fmt::format(
        R"({}: it has no tick{}{}; a trace has a line such as {{"tick": 0, "x": 1.5}} for each)",
        name_, ending_.complete() ? "" : ", and is " + ending_.damage,
        chatter_lines_ > 0 ? ", only " + lines_text(chatter_lines_) + " that do not begin with {"
                           : ""));
  }
  replaced_lines_ = tick_lines_ - survivors_.size();
  header_.is_trace = true;
  header_.spec.input_type = {TypeKind::dynamic};
  header_.sections = {{"", {TypeKind::dynamic}}};
  header_.observation_type = type_of<Observation>();
  if (options.seconds) {
    last_wanted_ = header_.rate.to_ticks(*options.seconds);
    if (const Tick first = survivors_.first_tick(); first > *last_wanted_) {
      throw Error(fmt::format("{}: its first tick, {}, is at {:g} s, and `seconds` ends it at {:g}",
                              name_, first, header_.rate.to_seconds(first), *options.seconds));
    }
  }
  const std::optional<MetricSummary> stored = stored_summary(ending_);
  metrics_.emplace(TracedGame(header_.rate),
                   stored && options.metrics.empty() ? stored->declared : options.metrics);
  lines_ = open_trace_lines(file_, name_);
}

template <class Read>
decltype(auto) TraceSource::at_line(std::uint64_t number, const Read& read) const {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(fmt::format("{}:{}: {}", name_, number, error.what()));
  }
}

/// Each line waits for the next, since only the last one may be cut short.
void TraceSource::scan() {
  const std::unique_ptr<TraceLines> lines = open_trace_lines(file_, name_);
  header_ = lines->header();
  std::string last;
  std::uint64_t last_number = 0;
  bool last_is_ended = false;
  for (std::string line; lines->read(line);) {
    if (!line.starts_with('{')) {
      chatter_lines_ += line.find_first_not_of(" \t") != std::string::npos ? 1 : 0;
      if (first_buried_tick_ == 0 && line.find('{') < line.find("\"tick\"") &&
          line.find("\"tick\"") != std::string::npos) {
        first_buried_tick_ = lines->number();
      }
      continue;
    }
    if (last_number != 0) {
      scan_line(last, last_number);
    }
    std::swap(line, last);
    last_number = lines->number();
    last_is_ended = lines->is_ended();
  }
  ending_ = lines->ending();
  if (last_number == 0) {
    return;
  }
  // A shell or a crash handler may have ended the line that was cut.
  if ((last_is_ended && last[last.find_last_not_of(" \t")] == '}') || parser_.is_json(last)) {
    scan_line(last, last_number);
  } else {
    ending_.damage = fmt::format("cut short in line {}", last_number);
  }
}

void TraceSource::scan_line(std::string& line, std::uint64_t number) {
  at_line(number, [&] {
    if (const std::optional<Tick> tick = parser_.tick_of(line)) {
      survivors_.add(tick_lines_++, *tick);
      process_heartbeat().store(*tick, std::memory_order_relaxed);
      return;
    }
    if (tick_lines_ > 0 || heading_number_ != 0) {
      throw Error("a second trace begins here; write each run to a file of its own");
    }
    const TraceHeading heading = parser_.read_heading(line);
    header_.game = heading.game;
    header_.rate = heading.rate;
    header_.dropped = heading.dropped;
    heading_line_ = line;
    heading_number_ = number;
  });
}

bool TraceSource::advance() {
  while (!has_ended_ && survivors_.size() > 0) {
    if (!lines_->read(line_)) {
      throw Error(name_ + ": it changed while it was read");
    }
    if (!line_.starts_with('{') || lines_->number() == heading_number_) {
      continue;
    }
    parsed_ = at_line(lines_->number(), [&] { return &parser_.parse(line_); });
    const Tick tick = parsed_->tick;
    process_heartbeat().store(tick, std::memory_order_relaxed);
    if (!survivors_.take(ticks_read_++)) {
      continue;
    }
    if (tick > last_wanted_.value_or(tick)) {
      has_ended_ = true;
      break;
    }
    const auto half = [&](unsigned shift) {
      return static_cast<std::uint32_t>(parsed_->hash >> shift);
    };
    set_frame({tick, parsed_->input, {half(0), 0, half(32)}});
    metrics_->observe(tick, measures_entities_ ? observation() : parsed_->seen);
    return true;
  }
  return false;
}

std::optional<Keyframe> TraceSource::state() {
  return Keyframe{{{parsed_->state.begin(), parsed_->state.end()}},
                  pack_observation(observation())};
}

const Observation& TraceSource::observation() {
  parser_.find_entities();
  return parsed_->seen;
}

const Ending& TraceSource::read_to_end() {
  while (advance()) {
  }
  ending_.last_tick = frame().tick;
  ending_.summary = summary_document(summary());
  return ending_;
}

/// A counter that a row of the table reads keeps its short name, by which the two are matched.
MetricSummary TraceSource::summary() const {
  MetricSummary summary = metrics_->summary();
  const auto lengthen = [&names = parser_.long_names()](std::string& name) {
    if (const auto found = names.find(name); found != names.end()) {
      name = found->second;
    }
  };
  std::erase_if(summary.values, [&](const MetricValue& value) {
    return value.group == counter_group && nan_counters().contains(value.name);
  });
  for (MetricValue& value : summary.values) {
    const auto reads_it = [&](const MetricDeclaration& row) {
      return row.counter && row.counter->view() == value.name;
    };
    if (value.group == counter_group && std::ranges::none_of(summary.declared, reads_it)) {
      lengthen(value.name);
    }
  }
  for (EventCount& events : summary.events) {
    lengthen(events.type);
  }
  return summary;
}

std::string TraceSource::id_text(EntityId id) const {
  const auto found = parsed_->event_ids.find(id);
  return found != parsed_->event_ids.end() ? found->second : FrameSource::id_text(id);
}

std::vector<std::string> TraceSource::warnings() const {
  std::vector<std::string> found;
  if (first_buried_tick_ != 0) {
    found.push_back(
        fmt::format("line {} holds a tick, and is skipped since it does not begin with {{",
                    first_buried_tick_));
  }
  if (replaced_lines_ > 0) {
    found.push_back(fmt::format("rollbacks replaced {}; only a tick's last line counts",
                                lines_text(replaced_lines_)));
  }
  for (const std::string& counter : nan_counters()) {
    found.push_back(fmt::format("the counter '{}' ends as nan, and is no metric", counter));
  }
  for (const std::string& path : parser_.unused_ignored_paths()) {
    found.push_back(fmt::format("it has no '{}' to ignore", path));
  }
  return found;
}

std::vector<std::string> TraceSource::notes() const {
  std::vector<std::string> notes;
  if (chatter_lines_ > 0) {
    notes.push_back(fmt::format("{}: skipped {} of chatter", name_, lines_text(chatter_lines_)));
  }
  for (const std::string& warning : warnings()) {
    notes.push_back(name_ + ": " + warning);
  }
  return notes;
}

}  // namespace lockstep
