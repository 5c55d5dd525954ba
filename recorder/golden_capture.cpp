#include "recorder/golden_capture.h"

#include "recorder/pruned_type.h"
#include "recorder/writer.h"

namespace lockstep {

GoldenCapture::GoldenCapture(const Game& game, const RunSpec& spec)
    : run_(game, spec), header_(header_of(game, spec, run_.simulation())) {
  record({});
}

void GoldenCapture::step(ByteView input) {
  run_.step(input);
  record(input);
}

void GoldenCapture::finish(OutputFile& file, const Document& summary) {
  add_checkpoint();
  prune_header();
  Writer writer(file, header_);
  for (TickRecord& record : ticks_) {
    writer.append(std::move(record));
  }
  writer.finish(pruned(summary));
  file.close();
}

void GoldenCapture::record(ByteView input) {
  chain_.add(run_.hashes());
  ticks_.push_back({run_.tick(), {input.begin(), input.end()}, shortened(run_.hashes())});
  if (run_.tick() % header_.rate.period(1) == 0) {
    add_checkpoint();
  }
}

void GoldenCapture::add_checkpoint() {
  TickRecord& last = ticks_.back();
  last.chain = chain_;
  last.section_hashes.clear();
  for (const SectionLayout& section : header_.sections) {
    last.section_hashes.push_back(shortened(run_.section_hash(section.name)));
  }
}

void GoldenCapture::prune_header() {
  std::vector<ByteView> inputs;
  std::vector<TickRecord*> checkpoints;
  for (TickRecord& record : ticks_) {
    if (!record.input.empty()) {
      inputs.emplace_back(record.input);
    }
    if (record.chain) {
      checkpoints.push_back(&record);
    }
  }
  for (auto index = std::ssize(header_.sections) - 1; index >= 0; --index) {
    header_.sections[index].type = unused_type();
    if (std::ranges::all_of(checkpoints,
                            [&](TickRecord* each) { return each->section_hashes[index] == 0; })) {
      header_.sections.erase(header_.sections.begin() + index);
      for (TickRecord* each : checkpoints) {
        each->section_hashes.erase(each->section_hashes.begin() + index);
      }
    }
  }
  header_.is_compact = true;
  header_.spec.setup = pruned(header_.spec.setup);
  header_.spec.input_type = pruned(header_.spec.input_type, inputs);
  header_.observation_type = unused_type();
  // Without these, any build that plays a run alike writes the same bytes, which git can merge.
  header_.tuning.clear();
  const std::string floats = header_.build.floats();
  header_.build = {.compiler =
                       floats.empty() ? "" : std::string(BuildIdentity::floats_mark) + floats};
}

}  // namespace lockstep
