#include <capnp/message.h>
#include <capnp/serialize.h>

#include "recorder/container.h"
#include "recorder/messages.h"
#include "recorder/schema_encoding.h"
#include "recorder/wire.h"

namespace lockstep {
namespace {

constexpr int max_nesting = 100;
constexpr std::size_t max_sections = 1000;

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw DamageError(std::string("malformed: ") + otherwise);
  }
}

// Pointers may share a target, so these functions check a part's size before it is copied.

void measure(wire::Type::Reader in, HeaderLimits& limits) {
  limits.add_parts(std::size_t{in.getNames().size()} + in.getChildren().size());
  for (const auto name : in.getNames()) {
    HeaderLimits::check_name(name.size());
  }
  for (const auto child : in.getChildren()) {
    measure(child, limits);
  }
}

void measure(wire::Header::Reader in, HeaderLimits& limits) {
  limits.add_parts(std::size_t{in.getOverrides().size()} + in.getTuning().size());
  require(in.getSections().size() <= max_sections, "it has more than 1000 sections");
  for (const auto text : {in.getGame(), in.getVersion(), in.getCommit(), in.getCompiler()}) {
    HeaderLimits::check_name(text.size());
  }
  for (const auto numbers : {in.getOverrides(), in.getTuning()}) {
    for (const auto number : numbers) {
      HeaderLimits::check_name(number.getKey().size());
    }
  }
  for (const auto section : in.getSections()) {
    HeaderLimits::check_name(section.getName().size());
    measure(section.getType(), limits);
  }
  for (const auto type : {in.getSetup().getType(), in.getInputType(), in.getObservationType()}) {
    measure(type, limits);
  }
}

template <class Hashes>
void read_checkpoints(wire::Span::Reader in, const Hashes& hashes, unsigned sections, Span& span) {
  const auto ticks = in.getCheckpointTicks();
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

void read_hashes(wire::Span::Reader in, unsigned sections, Span& span) {
  const auto hashes = in.getHashes();
  require(hashes.size() == 3 * span.size(),
          "a span does not have three hashes for each of its ticks");
  for (unsigned index = 0; index < span.size(); ++index) {
    span[index].hashes = {hashes[3 * index], hashes[3 * index + 1], hashes[3 * index + 2]};
  }
  read_checkpoints(in, in.getSectionHashes(), sections, span);
}

void read_short_hashes(wire::Span::Reader in, unsigned sections, Span& span) {
  const auto states = in.getStateBits();
  const auto observations = in.getObservationBits();
  const auto ticks = in.getCheckpointTicks();
  const auto chains = in.getChains();
  require(states.size() == span.size() && observations.size() == (span.size() + 1) / 2 &&
              chains.size() == 2 * std::size_t{ticks.size()} && !in.hasKeyframe(),
          "a span does not have the hashes of a golden");
  for (unsigned index = 0; index < span.size(); ++index) {
    const std::uint32_t state = states[index];
    const std::uint32_t pair = observations[index / 2];
    span[index].hashes = shortened(TickHashes{state >> 6U, state, pair >> (4 * (index % 2))});
  }
  read_checkpoints(in, in.getShortSectionHashes(), sections, span);
  for (unsigned index = 0; index < ticks.size(); ++index) {
    span[ticks[index] - span.front().tick].chain = {chains[2 * index], chains[2 * index + 1]};
  }
}

Span read_span(wire::Span::Reader in, unsigned sections, bool is_compact) {
  const auto input_sizes = in.getInputSizes();
  const unsigned count = input_sizes.size();
  require(count > 0 && count <= max_ticks_in_span, "a span has no ticks, or too many");
  Span span(count);
  ByteView inputs(in.getInputs().begin(), in.getInputs().size());
  for (unsigned index = 0; index < count; ++index) {
    require(input_sizes[index] <= inputs.size(), "a span's inputs are shorter than it says");
    const ByteView input = inputs.first(input_sizes[index]);
    inputs = inputs.subspan(input.size());
    span[index] = {in.getFirstTick() + index, {input.begin(), input.end()}};
  }
  (is_compact ? read_short_hashes : read_hashes)(in, sections, span);
  if (in.getMark() != 0) {
    span.back().mark = EntityId{in.getMark() - 1};
  }
  if (in.hasKeyframe()) {
    require(in.getKeyframe().getSections().size() == sections,
            "a keyframe does not have the header's sections");
    std::size_t size = 0;
    for (const auto section : in.getKeyframe().getSections()) {
      size += section.size();
    }
    require(size <= max_chunk_bytes, "a keyframe is larger than 256 MB");
    span.back().keyframe = read(in.getKeyframe());
  }
  return span;
}

void read_outline(wire::Header::Reader in, HeaderLimits& limits, Header& header) {
  std::vector<Type> types =
      decode_schemas({in.getOutline().begin(), in.getOutline().size()}, limits);
  const std::vector<Type*> places = types_of(header);
  const auto values = in.getTuningValues();
  require(types.size() == places.size() + 1 && types.back().names.size() == values.size(),
          "its outline does not fit its header");
  for (std::size_t index = 0; index < places.size(); ++index) {
    *places[index] = std::move(types[index]);
  }
  const std::vector<std::string> keys = decode_tuning_keys(types.back());
  for (unsigned index = 0; index < values.size(); ++index) {
    header.tuning[keys[index]] = values[index];
  }
}

Header read_header(wire::Header::Reader in) {
  HeaderLimits limits;
  measure(in, limits);
  Header header = read(in);
  require(header.rate.is_valid(), "its tick rate is out of range");
  require(!header.dropped || header.dropped->is_valid(), "its dropped ticks are out of order");
  require(header.is_ring ? !header.is_compact && !header.is_trace : header.first_tick == 0,
          "its header is of two kinds of recording at once");
  if (in.hasOutline()) {
    read_outline(in, limits, header);
  }
  return header;
}

End read_end(wire::End::Reader in) {
  HeaderLimits limits;
  measure(in.getSummary().getType(), limits);
  measure(in.getFailure().getType(), limits);
  End end{in.getLastTick(), in.hasSummary() ? std::optional(read(in.getSummary())) : std::nullopt,
          in.hasFailure() ? std::optional(read(in.getFailure())) : std::nullopt};
  if (end.summary && in.hasOutline()) {
    std::vector<Type> types =
        decode_schemas({in.getOutline().begin(), in.getOutline().size()}, limits);
    require(types.size() == 1, "its outline does not fit its metrics");
    end.summary->type = std::move(types[0]);
  }
  return end;
}

}  // namespace

std::variant<Header, Span, End> from_message(const Bytes& message, std::size_t sections,
                                             bool is_compact) {
  // The heap aligns a vector's bytes well enough for words.
  const kj::ArrayPtr<const capnp::word> words(reinterpret_cast<const capnp::word*>(message.data()),
                                              message.size() / sizeof(capnp::word));
  try {
    // Pointers may share a target, so the work is bounded by the message's own size.
    capnp::FlatArrayMessageReader reader(words, {4 * words.size() + 64, max_nesting});
    const auto chunk = reader.getRoot<wire::Chunk>();
    switch (chunk.which()) {
      case wire::Chunk::HEADER: return read_header(chunk.getHeader());
      case wire::Chunk::SPAN:
        return read_span(chunk.getSpan(), static_cast<unsigned>(sections), is_compact);
      case wire::Chunk::END: return read_end(chunk.getEnd());
    }
  } catch (const kj::Exception&) {
    throw DamageError("malformed: a chunk is not a Cap'n Proto message of this format");
  }
  throw DamageError("malformed: a chunk is of an unknown kind");
}

}  // namespace lockstep
