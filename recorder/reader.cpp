#include "recorder/reader.h"

#include <utility>

#include "recorder/golden_tuning.h"
#include "recorder/validate_span.h"

namespace lockstep {

Reader::Reader(const std::filesystem::path& path) {
  try {
    auto first = from_message(chunks_.emplace(path).read(), 0);
    if (!std::holds_alternative<Header>(first)) {
      throw DamageError("malformed: it does not begin with a header");
    }
    header_ = std::get<Header>(std::move(first));
    read_chunk();
    if (header_.is_compact) {
      TuningOverrides defaults = read_golden_tuning(path);
      header_.tuning = defaults.empty() ? defaults : header_.spec.overrides;
      header_.tuning.merge(defaults);
    }
  } catch (const DamageError& damage) {
    throw Error(path.string() + ": is " + damage.what() +
                ", before its first tick; nothing can be replayed or recovered");
  }
}

const TickRecord* Reader::next() {
  if (taken_ == span_.size() && chunks_) {
    try {
      read_chunk();
    } catch (const DamageError& damage) {
      ending_.damage = damage.what();
      chunks_.reset();
    }
  }
  return taken_ < span_.size() ? &span_[taken_++] : nullptr;
}

Span Reader::take_span() {
  if (next() == nullptr) {
    return {};
  }
  span_.erase(span_.begin(), span_.begin() + static_cast<std::ptrdiff_t>(taken_ - 1));
  taken_ = 0;
  return std::exchange(span_, {});
}

const Ending& Reader::read_to_end() {
  while (next() != nullptr) {
    taken_ = span_.size();
  }
  return ending_;
}

void Reader::read_chunk() {
  auto chunk = from_message(chunks_->read(), header_.sections.size(), header_.is_compact);
  auto* span = std::get_if<Span>(&chunk);
  auto* end = std::get_if<End>(&chunk);
  if (span != nullptr &&
      span->front().tick == (has_begun_ ? ending_.last_tick + 1 : header_.first_tick)) {
    validate_span(*span, header_);
    span_ = std::move(*span);
    taken_ = 0;
    has_begun_ = true;
    ending_.last_tick = span_.back().tick;
    if (const std::optional<EntityId> subject = span_.back().mark) {
      ending_.marks.push_back({ending_.last_tick, *subject});
    }
  } else if (end != nullptr && has_begun_ && end->last_tick == ending_.last_tick) {
    chunks_->expect_end();
    chunks_.reset();
    ending_.summary = std::move(end->summary);
    ending_.failure = std::move(end->failure);
  } else {
    throw DamageError("malformed: its chunks are out of order");
  }
}

void require_whole_run(const Header& header) {
  if (header.first_tick > 0) {
    throw Error("is a saved ring that begins at tick " + std::to_string(header.first_tick) +
                ", and this needs a recording from tick 0; `replay`, `blame`, `view`, `inspect`, "
                "`metrics`, "
                "`export`, `recover` and `diff` of files take a ring");
  }
}

bool is_recording(const std::filesystem::path& path) {
  return InputFile(path).read(recording_magic.size()) == recording_magic;
}

}  // namespace lockstep
