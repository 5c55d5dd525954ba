#include <capnp/message.h>
#include <capnp/serialize.h>

#include "recorder/messages.h"
#include "recorder/recording.capnp.h"

namespace lockstep {
namespace {

template <class List>
unsigned count_of(const List& list) {
  return static_cast<unsigned>(list.size());
}

capnp::Data::Reader data_of(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

template <class Number>
kj::ArrayPtr<const Number> array_of(const std::vector<Number>& numbers) {
  return {numbers.data(), numbers.size()};
}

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

Bytes flatten(capnp::MessageBuilder& message) {
  const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
  return {words.asBytes().begin(), words.asBytes().end()};
}

}  // namespace

Bytes to_message(const Header& header) {
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<wire::Chunk>().initHeader();
  out.setGame(header.game);
  out.setVersion(header.build.version);
  out.setCommit(header.build.commit);
  out.setCompiler(header.build.compiler);
  out.setSeed(header.spec.seed);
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
  return flatten(message);
}

Bytes to_message(const Span& span) {
  std::vector<std::uint32_t> hashes;
  std::vector<std::uint32_t> input_sizes;
  std::vector<std::uint32_t> checkpoint_ticks;
  std::vector<std::uint64_t> section_hashes;
  Bytes inputs;
  for (const TickRecord& record : span) {
    hashes.insert(hashes.end(), {record.hashes.sim, record.hashes.ai, record.hashes.observation});
    input_sizes.push_back(count_of(record.input));
    inputs.insert(inputs.end(), record.input.begin(), record.input.end());
    if (!record.section_hashes.empty()) {
      checkpoint_ticks.push_back(record.tick);
      section_hashes.insert(section_hashes.end(), record.section_hashes.begin(),
                            record.section_hashes.end());
    }
  }
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<wire::Chunk>().initSpan();
  out.setFirstTick(span.front().tick);
  out.setHashes(array_of(hashes));
  out.setInputSizes(array_of(input_sizes));
  if (!inputs.empty()) {
    out.setInputs(data_of(inputs));
  }
  out.setCheckpointTicks(array_of(checkpoint_ticks));
  out.setSectionHashes(array_of(section_hashes));
  if (span.back().keyframe) {
    fill(out.initKeyframe(), *span.back().keyframe);
  }
  return flatten(message);
}

Bytes to_message(const End& end) {
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<wire::Chunk>().initEnd();
  out.setLastTick(end.last_tick);
  if (end.summary) {
    fill(out.initSummary(), *end.summary);
  }
  return flatten(message);
}

}  // namespace lockstep
