#include "core/contract/snapshot.h"

#include <algorithm>

#include "core/base/error.h"

namespace lockstep {
namespace {

std::vector<Section> sections_of(Simulation& simulation) {
  Sections sections;
  simulation.declare_state(sections);
  return sections.all();
}

/// Whether each section of the snapshot has the layout that this simulation gives it.
bool same_layout(Simulation& simulation, const Snapshot& snapshot) {
  const std::vector<Section> sections = sections_of(simulation);
  return std::all_of(snapshot.begin(), snapshot.end(), [&](const SavedSection& saved) {
    return std::any_of(sections.begin(), sections.end(), [&](const Section& section) {
      return section.name == saved.name && section.type() == saved.state.type;
    });
  });
}

}  // namespace

Snapshot take_snapshot(Simulation& simulation) {
  Snapshot snapshot;
  Bytes scratch;
  for (const Section& section : sections_of(simulation)) {
    if (!section.is_empty(section.state)) {
      const ByteView bytes = section.pack(section.state, scratch).bytes;
      snapshot.push_back(
          {std::string(section.name), {section.type(), {bytes.begin(), bytes.end()}}});
    }
  }
  return snapshot;
}

std::string restore_obstacle(Simulation& simulation) {
  Sections sections;
  simulation.declare_state(sections);
  return sections.restore_obstacle();
}

void restore(Simulation& simulation, const Snapshot& snapshot) {
  if (const std::string obstacle = restore_obstacle(simulation); !obstacle.empty()) {
    throw Error("this game's state cannot be restored: " + obstacle);
  }
  if (!same_layout(simulation, snapshot)) {
    throw Error("the snapshot comes from a build with another state layout; replay from the start");
  }
  detail::Links links;
  for (const Section& section : sections_of(simulation)) {
    const auto saved =
        std::find_if(snapshot.begin(), snapshot.end(),
                     [&](const SavedSection& each) { return each.name == section.name; });
    if (saved == snapshot.end()) {
      section.assign(section.state, nullptr, std::string(section.name), links);
    } else {
      const Value value = decode(detail::without_digests(saved->state.type), saved->state.bytes);
      section.assign(section.state, &value, saved->name, links);
    }
  }
  links.resolve();
  simulation.restored();
}

}  // namespace lockstep
