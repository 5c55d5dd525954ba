#include "recorder/capture.h"

#include <utility>

namespace lockstep {
namespace {

/// Keyframes are dense early in a run, so that a short recording has one close to any divergence.
bool is_keyframe_tick(Tick tick, TickRate rate) {
  const Tick second = tick / rate.period(1);
  const Tick period = second <= 2 ? 1 : second <= 10 ? 5 : second <= 300 ? 30 : 60;
  return tick % (period * rate.period(1)) == 0;
}

}  // namespace

Capture::Capture(const Game& game, const RunSpec& spec, OutputFile& file, FlushPolicy flush_policy)
    : Capture(game, spec, start_watched(game, spec), file, flush_policy) {}

Capture::Capture(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> simulation,
                 OutputFile& file, FlushPolicy flush_policy)
    : run_(std::move(simulation)),
      header_(header_of(game, spec, run_.simulation())),
      file_(file),
      writer_(file, header_, flush_policy) {
  record({});
}

void Capture::step(ByteView input) {
  try {
    run_.step(input);
  } catch (...) {
    writer_.flush();
    throw;
  }
  record(input);
}

void Capture::note_fatal_step(ByteView input) {
  complete_last_tick();
  writer_.flush();
  writer_.append({run_.tick() + 1, {input.begin(), input.end()}, run_.hashes()});
  writer_.flush();
}

void Capture::finish(std::optional<Document> summary, std::optional<Document> failure) {
  complete_last_tick();
  writer_.finish(std::move(summary), std::move(failure));
  file_.close();
}

void Capture::complete_last_tick() {
  if (TickRecord* last = writer_.unwritten_tick()) {
    add_checkpoint(*last);
    add_keyframe(*last);
  }
}

void Capture::record(ByteView input) {
  TickRecord record{run_.tick(), {input.begin(), input.end()}, run_.hashes()};
  if (record.tick % header_.rate.period(1) == 0) {
    add_checkpoint(record);
  }
  if (is_keyframe_tick(record.tick, header_.rate)) {
    add_keyframe(record);
  }
  writer_.append(std::move(record));
}

void Capture::add_checkpoint(TickRecord& record) const {
  record.section_hashes.clear();
  for (const SectionLayout& section : header_.sections) {
    record.section_hashes.push_back(run_.section_hash(section.name));
  }
}

void Capture::add_keyframe(TickRecord& record) const {
  record.keyframe = take_keyframe(run_.simulation(), run_.observation());
}

}  // namespace lockstep
