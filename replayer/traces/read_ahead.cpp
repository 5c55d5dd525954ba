#include "replayer/traces/read_ahead.h"

namespace lockstep {
namespace {

constexpr std::size_t batch_bytes = std::size_t{4} << 20U;

}  // namespace

ReadAheadSource::ReadAheadSource(std::unique_ptr<TraceSource> trace) : trace_(std::move(trace)) {
  read_into({});
}

void ReadAheadSource::read_into(Batch batch) {
  coming_ = std::async(std::launch::async, [&trace = *trace_, batch = std::move(batch)]() mutable {
    batch.entries.clear();
    batch.bytes.clear();
    const auto append = [&](const auto& part) {
      const auto* first = reinterpret_cast<const std::uint8_t*>(part.data());
      batch.bytes.insert(batch.bytes.end(), first, first + part.size());
      return part.size();
    };
    while (batch.bytes.size() < batch_bytes && trace.advance()) {
      const Frame& frame = trace.frame();
      batch.entries.push_back(
          {frame.tick,
           frame.hashes,
           {append(trace.line()), append(trace.dynamic_state()), append(frame.input)}});
    }
    return std::move(batch);
  });
}

bool ReadAheadSource::advance() {
  if (next_ == batch_.entries.size()) {
    Batch fresh = coming_.valid() ? coming_.get() : Batch{};
    if (fresh.entries.empty()) {
      return false;
    }
    read_into(std::exchange(batch_, std::move(fresh)));
    next_ = 0;
    unread_ = batch_.bytes;
  }
  const auto& [tick, hashes, sizes] = batch_.entries[next_++];
  const auto take = [&](std::size_t size) {
    return std::exchange(unread_, unread_.subspan(size)).first(size);
  };
  line_ = take(sizes[0]);
  state_ = take(sizes[1]);
  set_frame({tick, take(sizes[2]), hashes});
  return true;
}

std::optional<Keyframe> ReadAheadSource::state() {
  LineParser parser({});
  std::string line = trace_->heading_line();
  parser.read_heading(line);
  line.assign(line_.begin(), line_.end());
  const ParsedLine& parsed = parser.parse(line);
  parser.find_entities();
  return Keyframe{{{state_.begin(), state_.end()}}, pack_observation(parsed.seen)};
}

const Ending& ReadAheadSource::read_to_end() {
  while (advance()) {
  }
  return trace_->read_to_end();
}

}  // namespace lockstep
