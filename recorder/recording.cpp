#include "recorder/recording.h"

#include "recorder/float_environment.h"

namespace lockstep {

std::vector<SectionLayout> layout_of(Simulation& simulation) {
  Sections sections;
  simulation.declare_state(sections);
  std::vector<SectionLayout> layout;
  for (const Section& section : sections.all()) {
    layout.push_back({std::string(section.name), section.type()});
  }
  return layout;
}

TuningOverrides values_of(const std::vector<TuningEntry>& tuning) {
  TuningOverrides values;
  for (const TuningEntry& entry : tuning) {
    values[entry.key] = entry.value;
  }
  return values;
}

BuildIdentity recording_build(const Game& game) {
  BuildIdentity build = this_build();
  if (const std::string floats = unusual_floats(game); !floats.empty()) {
    build.compiler.append(BuildIdentity::floats_mark).append(floats);
  }
  return build;
}

Header header_of(const Game& game, const RunSpec& spec, Simulation& simulation) {
  return {
      .game = std::string(game.name()),
      .build = recording_build(game),
      .spec = spec,
      .tuning = values_of(game.tuning(spec.overrides)),
      .sections = layout_of(simulation),
      .observation_type = type_of<Observation>(),
      .rate = game.tick_rate(),
  };
}

Keyframe take_keyframe(Simulation& simulation, const Observation& observation) {
  Sections sections;
  simulation.declare_state(sections);
  Keyframe keyframe{.observation = pack_observation(observation)};
  Bytes scratch;
  for (const Section& section : sections.all()) {
    const ByteView bytes =
        section.is_empty(section.state) ? ByteView{} : section.pack(section.state, scratch).bytes;
    keyframe.sections.emplace_back(bytes.begin(), bytes.end());
  }
  return keyframe;
}

TickHashes hashes_of(const Keyframe& keyframe, const Header& header) {
  TickHashes hashes{.observation = static_cast<std::uint32_t>(hash_bytes(keyframe.observation))};
  for (std::size_t index = 0; index < header.sections.size(); ++index) {
    if (const Bytes& bytes = keyframe.sections[index]; !bytes.empty()) {
      hashes.add_section(header.sections[index].name, hash_bytes(bytes));
    }
  }
  return hashes;
}

Snapshot snapshot_in(const Keyframe& keyframe, const Header& header) {
  Snapshot snapshot;
  for (std::size_t index = 0; index < header.sections.size(); ++index) {
    if (const Bytes& bytes = keyframe.sections[index]; !bytes.empty()) {
      snapshot.push_back({header.sections[index].name, {header.sections[index].type, bytes}});
    }
  }
  return snapshot;
}

}  // namespace lockstep
