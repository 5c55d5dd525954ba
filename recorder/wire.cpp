#include "recorder/wire.h"

namespace lockstep {

void fill(wire::Type::Builder out, const Type& type) {
  out.setKind(static_cast<std::uint8_t>(type.kind));
  auto names = out.initNames(count_of(type.names));
  for (unsigned index = 0; index < names.size(); ++index) {
    names.set(index, type.names[index]);
  }
  auto children = out.initChildren(count_of(type.children));
  for (unsigned index = 0; index < children.size(); ++index) {
    fill(children[index], type.children[index]);
  }
}

void fill(wire::Document::Builder out, const Document& document) {
  fill(out.initType(), document.type);
  out.setBytes(data_of(document.bytes));
}

void fill(capnp::List<wire::Number>::Builder out, const TuningOverrides& numbers) {
  unsigned index = 0;
  for (const auto& [key, value] : numbers) {
    out[index].setKey(key);
    out[index++].setValue(value);
  }
}

void fill(wire::Span::Keyframe::Builder out, const Keyframe& keyframe) {
  auto sections = out.initSections(count_of(keyframe.sections));
  for (unsigned index = 0; index < sections.size(); ++index) {
    if (!keyframe.sections[index].empty()) {
      sections.set(index, data_of(keyframe.sections[index]));
    }
  }
  out.setObservation(data_of(keyframe.observation));
}

void fill(wire::Header::Builder out, const Header& header) {
  out.setGame(header.game);
  out.setVersion(header.build.version);
  out.setCommit(header.build.commit);
  out.setCompiler(header.build.compiler);
  out.setSeed(header.spec.seed);
  out.setIsCompact(header.is_compact);
  out.setTickRate(header.rate.per_second);
  out.setIsTrace(header.is_trace);
  out.setIsRing(header.is_ring);
  out.setFirstTick(header.first_tick);
  if (header.dropped) {
    out.setDroppedTicks(header.dropped->ticks);
    out.setFirstDropped(header.dropped->first);
    out.setLastDropped(header.dropped->last);
  }
  fill(out.initSetup(), header.spec.setup);
  fill(out.initInputType(), header.spec.input_type);
  fill(out.initOverrides(count_of(header.spec.overrides)), header.spec.overrides);
  fill(out.initTuning(count_of(header.tuning)), header.tuning);
  auto sections = out.initSections(count_of(header.sections));
  for (unsigned index = 0; index < sections.size(); ++index) {
    sections[index].setName(header.sections[index].name);
    fill(sections[index].initType(), header.sections[index].type);
  }
  fill(out.initObservationType(), header.observation_type);
}

Type read(wire::Type::Reader in) {
  Type type{static_cast<TypeKind>(in.getKind())};
  for (const auto name : in.getNames()) {
    type.names.push_back(read(name));
  }
  for (const auto child : in.getChildren()) {
    type.children.push_back(read(child));
  }
  return type;
}

Document read(wire::Document::Reader in) { return {read(in.getType()), read(in.getBytes())}; }

TuningOverrides read(capnp::List<wire::Number>::Reader in) {
  TuningOverrides numbers;
  for (const auto number : in) {
    numbers[read(number.getKey())] = number.getValue();
  }
  return numbers;
}

Header read(wire::Header::Reader in) {
  Header header{
      .game = read(in.getGame()),
      .build = {read(in.getVersion()), read(in.getCommit()), read(in.getCompiler())},
      .spec = {in.getSeed(), read(in.getSetup()), read(in.getInputType()), read(in.getOverrides())},
      .tuning = read(in.getTuning()),
      .observation_type = read(in.getObservationType()),
      .is_compact = in.getIsCompact(),
      .rate = {in.getTickRate()},
      .is_trace = in.getIsTrace(),
      .is_ring = in.getIsRing(),
      .first_tick = in.getFirstTick(),
  };
  if (in.getDroppedTicks() > 0) {
    header.dropped = DroppedTicks{in.getDroppedTicks(), in.getFirstDropped(), in.getLastDropped()};
  }
  for (const auto section : in.getSections()) {
    header.sections.push_back({read(section.getName()), read(section.getType())});
  }
  return header;
}

Keyframe read(wire::Span::Keyframe::Reader in) {
  Keyframe keyframe{.observation = read(in.getObservation())};
  for (const auto section : in.getSections()) {
    keyframe.sections.push_back(read(section));
  }
  return keyframe;
}

}  // namespace lockstep
