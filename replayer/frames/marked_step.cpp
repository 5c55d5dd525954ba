#include "replayer/frames/marked_step.h"

#include "core/contract/byte_cursor.h"
#include "core/contract/observation_bytes.h"
#include "replayer/process/forked_copy.h"
#include "replayer/text/temporary_file.h"

namespace lockstep {
namespace {

std::string for_each_mark(const Run& run, const std::function<std::string()>& step,
                          const std::function<void(StepMarks::Mark)>& take) {
  const std::vector<Section> sections = sections_within_step(run);
  std::vector<std::string> latest(sections.size());
  Bytes scratch;
  const auto bytes_of = [&](const Section& section) {
    if (&section == &sections.back()) {
      return pack_observation(scratch, run.observation()).bytes;  // with its details
    }
    return section.is_empty(section.state) ? ByteView{}
                                           : section.pack(section.state, scratch).bytes;
  };
  return step_listening(run, step, [&](std::string_view system) {
    StepMarks::Mark mark{std::string(system)};
    for (std::uint32_t index = 0; index < sections.size(); ++index) {
      const ByteView bytes = bytes_of(sections[index]);
      if (std::string now(bytes.begin(), bytes.end()); now != latest[index]) {
        mark.changes.push_back({index, latest[index] = std::move(now)});
      }
    }
    take(std::move(mark));
  });
}

}  // namespace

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
  StepMarks found;
  found.failure = for_each_mark(
      run, step, [&](StepMarks::Mark mark) { found.marks.push_back(std::move(mark)); });
  return found;
}

StepMarks rehearse_marks(const Run& run, const std::function<std::string()>& step) {
  const TemporaryFile log;
  StepMarks found;
  try {
    found.failure = in_forked_copy([&] {
      return for_each_mark(run, step, [&](const StepMarks::Mark& mark) {
        const Bytes bytes = pack(mark);
        log.append(pack(std::string(bytes.begin(), bytes.end())));  // with its length
      });
    });
  } catch (const Error& error) {
    found.failure = error.what();
  }
  const Bytes logged = log.read(0, log.size());
  const Type type = type_of<StepMarks::Mark>();
  for (ByteCursor cursor(logged); cursor.left() > 0;) {
    const ByteView bytes = cursor.take(cursor.number<std::uint32_t>());
    found.marks.push_back(from_value<StepMarks::Mark>(decode(type, bytes)));
  }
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
