#include "recorder/writer.h"

#include <utility>

namespace lockstep {

Writer::Writer(OutputFile& file, const Header& header, FlushPolicy flush_policy)
    : chunks_(file, format_version), flush_policy_(flush_policy) {
  chunks_.write(to_message(header), ChunkWriter::Effort::high);
}

void Writer::append(TickRecord record) {
  ensure(record.tick == next_tick_, "ticks are appended in order");
  ++next_tick_;
  if (span_.size() >= static_cast<Tick>(flush_policy_)) {
    flush();
  }
  span_.push_back(std::move(record));
  if (span_.back().keyframe) {
    flush();
  }
}

void Writer::flush() {
  if (!span_.empty()) {
    // Goldens are short and live in git. A long recording pays for this only once.
    const bool is_worth_it = flush_policy_ != FlushPolicy::live && next_tick_ <= to_ticks(60);
    chunks_.write(to_message(std::exchange(span_, {})),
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
