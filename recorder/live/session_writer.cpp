#include "recorder/live/session_writer.h"

#include <algorithm>
#include <utility>

#include "recorder/live/state_packer.h"

namespace lockstep {
namespace {

/// Keyframes are dense early in a run, so that a short recording has one close to any divergence.
bool is_keyframe_tick(Tick tick, TickRate rate) {
  const Tick second = tick / rate.period(1);
  const Tick period = second <= 2 ? 1 : second <= 10 ? 5 : second <= 300 ? 30 : 60;
  return tick % (period * rate.period(1)) == 0;
}

}  // namespace

SessionWriter::SessionWriter(OutputFile& file, Header header, const HashedState& start,
                             FlushPolicy flush_policy, const CaptureOptions& options)
    : header_(std::move(header)),
      window_(options.rollback_window),
      writer_(file, header_, flush_policy),
      states_{state_hash(start.sections)} {
  writer_.append(record_of(0, {}, start));
  if (options.background) {
    writer_.continue_in_background();
  }
}

void SessionWriter::append(ByteView input, const HashedState& state) {
  held_.push_back(record_of(tick() + 1, input, state));
  held_.back().mark = std::exchange(next_mark_, std::nullopt);
  states_.push_back(state_hash(state.sections));
  confirm_all_but(window_);
}

void SessionWriter::append_fatal(ByteView input, const HashedState& state) {
  complete_last_tick(state);
  writer_.flush();
  writer_.append({++confirmed_, {input.begin(), input.end()}, state.hashes});
  writer_.flush();
}

void SessionWriter::check_rollback(Tick target, std::optional<std::uint64_t> state) const {
  const auto refuse = [&](const std::string& cause) {
    throw Error("cannot roll back to tick " + std::to_string(target) + ": " + cause);
  };
  if (target > tick()) {
    refuse("the recording is only at tick " + std::to_string(tick()));
  }
  if (target < confirmed_) {
    refuse("the ticks up to " + std::to_string(confirmed_) + " are final; `rollback_window` is " +
           std::to_string(window_) + ", so raise it");
  }
  if (state && *state != states_[target - confirmed_]) {
    const auto same = std::ranges::find(states_, *state);
    refuse(same == states_.end()
               ? "the state is not the one that this tick had"
               : "the state is that of tick " +
                     std::to_string(confirmed_ + std::distance(states_.begin(), same)));
  }
}

void SessionWriter::roll_back(Tick target) {
  held_.resize(target - confirmed_);
  states_.resize(held_.size() + 1);
}

void SessionWriter::flush_all() {
  confirm_all_but(0);
  writer_.flush();
}

bool SessionWriter::needs_last_keyframe() {
  return held_.empty() ? writer_.unwritten_tick() != nullptr : !held_.back().keyframe;
}

void SessionWriter::finish(const HashedState& state, std::optional<Document> summary,
                           std::optional<Document> failure) {
  complete_last_tick(state);
  writer_.finish(std::move(summary), std::move(failure));
}

TickRecord SessionWriter::record_of(Tick at, ByteView input, const HashedState& state) const {
  TickRecord record{at, {input.begin(), input.end()}, state.hashes};
  if (at % header_.rate.period(1) == 0) {
    add_checkpoint(record, state);
  }
  if (is_keyframe_tick(at, header_.rate)) {
    record.keyframe = take_keyframe(state.simulation, state.observation);
  }
  return record;
}

void SessionWriter::add_checkpoint(TickRecord& record, const HashedState& state) const {
  record.section_hashes.clear();
  for (const SectionLayout& section : header_.sections) {
    const auto found = std::ranges::find(state.sections, section.name, &SectionHash::name);
    record.section_hashes.push_back(found != state.sections.end() ? found->hash : 0);
  }
}

void SessionWriter::complete_last_tick(const HashedState& state) {
  confirm_all_but(0);
  if (TickRecord* last = writer_.unwritten_tick()) {
    add_checkpoint(*last, state);
    last->keyframe = take_keyframe(state.simulation, state.observation);
  }
}

void SessionWriter::confirm_all_but(std::size_t count) {
  while (held_.size() > count) {
    TickRecord record = std::move(held_.front());
    held_.pop_front();
    states_.pop_front();
    ++confirmed_;
    writer_.append(std::move(record));
  }
}

}  // namespace lockstep
