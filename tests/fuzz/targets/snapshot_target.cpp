// Restores a golden's city from changed state, and steps it. An input is the golden's name, and
// then the bytes of each section.

#include <map>

#include "recorder/run.h"
#include "replayer/playback/scenario.h"
#include "tests/fuzz/targets/corpus.h"
#include "tests/fuzz/targets/target.h"

namespace lockstep::fuzz {
namespace {

constexpr Tick steps_after_restoring = 20;

/// Kept between inputs, as the viewer keeps its run between seeks.
Run& run_of(const Golden& golden) {
  static std::map<std::string, Run> runs;
  return runs.try_emplace(golden.name, small_city(), golden.header.spec).first->second;
}

const Golden& golden_of(const std::vector<Bytes>& parts) {
  const Golden& golden = golden_named(parts.empty() ? "" : text_of(parts[0]));
  if (parts.size() != golden.header.sections.size() + 1) {
    throw Error("the sections are not the golden's");
  }
  return golden;
}

void restore_and_step(ByteView input) {
  const std::vector<Bytes> parts = split_parts(input);
  const Golden& golden = golden_of(parts);
  Run& run = run_of(golden);
  run.restore(snapshot_in({{parts.begin() + 1, parts.end()}}, golden.header), 0);
  while (run.tick() < steps_after_restoring) {
    run.step({});
  }
}

std::vector<Bytes> golden_keyframes() {
  std::vector<Bytes> seeds;
  for (const Golden& golden : goldens()) {
    Run run(small_city(), golden.header.spec);
    const InputSource inputs = recorded_inputs(golden.file);
    for (const Tick tick : {0, 60, 300}) {
      while (run.tick() < tick) {
        run.step(inputs());
      }
      std::vector<Bytes> parts = take_keyframe(run.simulation(), run.observation()).sections;
      parts.insert(parts.begin(), bytes_in(golden.name));
      seeds.push_back(join_parts(parts));
    }
  }
  return seeds;
}

void change_snapshot(Bytes& input, Mutator& mutator) {
  std::vector<Bytes> parts = split_parts(input);
  try {
    const std::vector<SectionLayout>& sections = golden_of(parts).header.sections;
    // The larger sections have the more fields.
    std::vector<float> weights;
    for (std::size_t index = 0; index < sections.size(); ++index) {
      weights.push_back(std::min(static_cast<float>(parts[index + 1].size()), 300.0F) + 5.0F);
    }
    const std::size_t index = std::min(mutator.random.weighted(weights), sections.size() - 1);
    if (mutator.one_in(50)) {
      mutator.scramble(parts[index + 1]);
    } else {
      mutator.change_field(sections[index].type, parts[index + 1]);
    }
    input = join_parts(parts);
  } catch (const Error&) {
    mutator.scramble(input);
  }
}

}  // namespace

Target snapshot_target() {
  return {"snapshot", restore_and_step, golden_keyframes, change_snapshot};
}

}  // namespace lockstep::fuzz
