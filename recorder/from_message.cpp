#include <capnp/message.h>
#include <capnp/serialize.h>

#include "recorder/container.h"
#include "recorder/messages.h"
#include "recorder/recording.capnp.h"

namespace lockstep {
namespace {

constexpr int deepest_nesting = 100;

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Damage(std::string("malformed: ") + otherwise);
  }
}

std::string read(capnp::Text::Reader text) { return {text.begin(), text.end()}; }
Bytes read(capnp::Data::Reader data) { return {data.begin(), data.end()}; }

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
  };
  for (const auto section : in.getSections()) {
    header.sections.push_back({read(section.getName()), read(section.getType())});
  }
  return header;
}

void read_checkpoints(wire::Span::Reader in, unsigned sections, Span& span) {
  const auto ticks = in.getCheckpointTicks();
  const auto hashes = in.getSectionHashes();
  require(hashes.size() == std::size_t{ticks.size()} * sections,
          "a checkpoint does not have one hash per section");
  unsigned next = 0;
  for (const Tick tick : ticks) {
    const Tick offset = tick - span.front().tick;
    require(offset < span.size() && span[offset].section_hashes.empty(),
            "a checkpoint is repeated or outside its span");
    for (unsigned section = 0; section < sections; ++section) {
      span[offset].section_hashes.push_back(hashes[next++]);
    }
  }
}

Span read(wire::Span::Reader in, unsigned sections) {
  const auto hashes = in.getHashes();
  const auto input_sizes = in.getInputSizes();
  const unsigned count = input_sizes.size();
  require(count > 0 && count <= most_ticks_in_span && hashes.size() == 3 * count,
          "a span does not have three hashes for each of its ticks");
  Span span(count);
  ByteView inputs(in.getInputs().begin(), in.getInputs().size());
  for (unsigned index = 0; index < count; ++index) {
    require(input_sizes[index] <= inputs.size(), "a span's inputs are shorter than it says");
    const ByteView input = inputs.first(input_sizes[index]);
    inputs = inputs.subspan(input.size());
    span[index] = {in.getFirstTick() + index,
                   {input.begin(), input.end()},
                   {hashes[3 * index], hashes[3 * index + 1], hashes[3 * index + 2]}};
  }
  read_checkpoints(in, sections, span);
  if (in.hasKeyframe()) {
    require(in.getKeyframe().getSections().size() == sections,
            "a keyframe does not have the header's sections");
    Keyframe& keyframe = span.back().keyframe.emplace();
    for (const auto section : in.getKeyframe().getSections()) {
      keyframe.sections.push_back(read(section));
    }
    keyframe.observation = read(in.getKeyframe().getObservation());
  }
  return span;
}

End read(wire::End::Reader in) {
  return {in.getLastTick(), in.hasSummary() ? std::optional(read(in.getSummary())) : std::nullopt};
}

}  // namespace

std::variant<Header, Span, End> from_message(const Bytes& message, std::size_t sections) {
  // The heap aligns a vector's bytes well enough for words.
  const kj::ArrayPtr<const capnp::word> words(reinterpret_cast<const capnp::word*>(message.data()),
                                              message.size() / sizeof(capnp::word));
  try {
    // Pointers may share a target, so the work is bounded by the message's own size.
    capnp::FlatArrayMessageReader reader(words, {4 * words.size() + 64, deepest_nesting});
    const auto chunk = reader.getRoot<wire::Chunk>();
    switch (chunk.which()) {
      case wire::Chunk::HEADER: return read(chunk.getHeader());
      case wire::Chunk::SPAN: return read(chunk.getSpan(), static_cast<unsigned>(sections));
      case wire::Chunk::END: return read(chunk.getEnd());
    }
  } catch (const kj::Exception&) {
    throw Damage("malformed: a chunk is not a Cap'n Proto message of this format");
  }
  throw Damage("malformed: a chunk is of an unknown kind");
}

}  // namespace lockstep
