#include "replayer/frames/marked_step.h"

#include "core/contract/observation_bytes.h"

namespace lockstep {

std::vector<Section> sections_within_step(const Run& run) {
  Sections declared;
  run.simulation().declare_state(declared);
  Sections seen;
  seen.add_transient("observation", run.observation());
  std::vector<Section> all = declared.all();
  all.insert(all.end(), declared.transients().begin(), declared.transients().end());
  all.push_back(seen.transients().front());
  return all;
}

std::string step_listening(const Run& run, const std::function<std::string()>& step,
                           const ProfileCallback& at_mark) {
  struct Listening {
    Simulation& simulation;
    ~Listening() { simulation.set_profiler({}); }
  } const listening{run.simulation()};
  listening.simulation.set_profiler(at_mark);
  return step();
}

StepMarks record_marks(const Run& run, const std::function<std::string()>& step) {
  const std::vector<Section> sections = sections_within_step(run);
  std::vector<std::string> latest(sections.size());
  Bytes scratch;
  StepMarks found;
  found.failure = step_listening(run, step, [&](std::string_view system) {
    StepMarks::Mark& mark = found.marks.emplace_back(StepMarks::Mark{std::string(system)});
    for (std::uint32_t index = 0; index < sections.size(); ++index) {
      const Section& section = sections[index];
      const ByteView bytes =
          index + 1 == sections.size()      ? pack_observation(scratch, run.observation()).bytes
          : section.is_empty(section.state) ? ByteView{}
                                            : section.pack(section.state, scratch).bytes;
      if (std::string now(bytes.begin(), bytes.end()); now != latest[index]) {
        mark.changes.push_back({index, latest[index] = std::move(now)});
      }
    }
  });
  return found;
}

Header with_transients(Header header, const Run& run) {
  Sections declared;
  run.simulation().declare_state(declared);
  for (const Section& section : declared.transients()) {
    header.sections.push_back({std::string(section.name), section.type()});
  }
  return header;
}

}  // namespace lockstep
