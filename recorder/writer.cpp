#include "recorder/writer.h"

#include <utility>

namespace lockstep {
namespace {

constexpr Tick compact_span_ticks = 7200;
constexpr Tick short_recording_ticks = 3600;
constexpr std::size_t max_span_input_bytes = std::size_t{4} << 20U;
/// A stalled disk holds the game up once this many spans wait for it, so memory stays bounded.
constexpr std::size_t max_waiting_spans = 64;

/// Live play loses under a second at any rate.
Tick span_ticks(const Header& header, FlushPolicy policy) {
  const auto usual = static_cast<Tick>(policy);
  return header.is_compact             ? compact_span_ticks
         : policy == FlushPolicy::live ? std::min(usual, header.rate.period(to_seconds(usual)))
                                       : usual;
}

}  // namespace

Writer::Writer(ByteSink sink, const Header& header, FlushPolicy flush_policy)
    : chunks_(std::make_shared<ChunkWriter>(std::move(sink), format_version_of(header))),
      flush_policy_(flush_policy),
      span_ticks_(span_ticks(header, flush_policy)),
      is_compact_(header.is_compact),
      first_tick_(header.first_tick),
      next_tick_(header.first_tick) {
  chunks_->write(to_message(header), ChunkWriter::Effort::high);
}

void Writer::append(TickRecord record) {
  ensure(record.tick == next_tick_, "ticks are appended in order");
  ++next_tick_;
  // A marked tick ends its span, but waits until now: the last tick of a run needs a keyframe.
  const bool follows_mark = !span_.empty() && span_.back().mark;
  if (follows_mark || span_.size() >= span_ticks_ || input_bytes_ >= max_span_input_bytes) {
    write_span();
  }
  input_bytes_ += record.input.size();
  span_.push_back(std::move(record));
  if (span_.back().keyframe || (is_compact_ && next_tick_ == 1)) {  // a cut file keeps tick 0
    write_span();
  }
}

void Writer::write_span() {
  if (span_.empty()) {
    return;
  }
  // Goldens live in git, and so may a short recording. A long one pays for this only once.
  const bool is_worth_it =
      is_compact_ || (flush_policy_ != FlushPolicy::live && next_tick_ <= short_recording_ticks);
  const auto effort = is_worth_it ? ChunkWriter::Effort::high : ChunkWriter::Effort::normal;
  input_bytes_ = 0;
  auto write = [chunks = chunks_, span = std::exchange(span_, {}), compact = is_compact_, effort] {
    chunks->write(to_message(span, compact), effort);
  };
  if (worker_) {
    worker_->wait(max_waiting_spans);
    worker_->post(std::move(write));
  } else {
    write();
  }
}

void Writer::flush() {
  write_span();
  if (worker_) {
    worker_->wait();
  }
}

void Writer::finish(std::optional<Document> summary, std::optional<Document> failure) {
  ensure(next_tick_ != first_tick_, "a recording holds a tick");
  flush();
  chunks_->write(to_message(End{next_tick_ - 1, std::move(summary), std::move(failure)}),
                 ChunkWriter::Effort::high);
}

}  // namespace lockstep
