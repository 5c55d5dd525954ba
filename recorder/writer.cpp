#include "recorder/writer.h"

#include <utility>

namespace lockstep {
namespace {

constexpr Tick compact_span_ticks = 120 * ticks_per_second;

}  // namespace

Writer::Writer(OutputFile& file, const Header& header, FlushPolicy flush_policy)
    : chunks_(file, header.is_compact ? format_version : full_format_version),
      flush_policy_(flush_policy),
      is_compact_(header.is_compact) {
  chunks_.write(to_message(header), ChunkWriter::Effort::high);
}

void Writer::append(TickRecord record) {
  ensure(record.tick == next_tick_, "ticks are appended in order");
  ++next_tick_;
  if (span_.size() >= (is_compact_ ? compact_span_ticks : static_cast<Tick>(flush_policy_))) {
    flush();
  }
  span_.push_back(std::move(record));
  if (span_.back().keyframe || (is_compact_ && next_tick_ == 1)) {  // a cut file keeps tick 0
    flush();
  }
}

void Writer::flush() {
  if (!span_.empty()) {
    // Goldens live in git, and so may a short recording. A long one pays for this only once.
    const bool is_worth_it =
        is_compact_ || (flush_policy_ != FlushPolicy::live && next_tick_ <= to_ticks(60));
    chunks_.write(to_message(std::exchange(span_, {}), is_compact_),
                  is_worth_it ? ChunkWriter::Effort::high : ChunkWriter::Effort::normal);
  }
}

void Writer::finish(std::optional<Document> summary, std::optional<Document> failure) {
  ensure(next_tick_ > 0, "a recording holds tick 0");
  flush();
  chunks_.write(to_message(End{next_tick_ - 1, std::move(summary), std::move(failure)}),
                ChunkWriter::Effort::high);
}

}  // namespace lockstep
