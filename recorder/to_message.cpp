#include <capnp/message.h>
#include <capnp/serialize.h>

#include <utility>

#include "recorder/messages.h"
#include "recorder/schema_encoding.h"
#include "recorder/wire.h"

namespace lockstep {
namespace {

template <class Number>
kj::ArrayPtr<const Number> array_of(const std::vector<Number>& numbers) {
  return {numbers.data(), numbers.size()};
}

Bytes flatten(capnp::MessageBuilder& message) {
  const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
  return {words.asBytes().begin(), words.asBytes().end()};
}

void fill_hashes(wire::Span::Builder out, const Span& span) {
  std::vector<std::uint32_t> hashes;
  std::vector<std::uint64_t> sections;
  for (const TickRecord& record : span) {
    hashes.insert(hashes.end(), {record.hashes.sim, record.hashes.ai, record.hashes.observation});
    sections.insert(sections.end(), record.section_hashes.begin(), record.section_hashes.end());
  }
  out.setHashes(array_of(hashes));
  out.setSectionHashes(array_of(sections));
}

void fill_short_hashes(wire::Span::Builder out, const Span& span) {
  Bytes states;
  Bytes observations((span.size() + 1) / 2);
  std::vector<std::uint32_t> chains;
  Bytes sections;
  for (const TickRecord& record : span) {
    const auto [sim, ai, observation] = shortened(record.hashes);
    const std::size_t index = states.size();
    states.push_back(static_cast<std::uint8_t>(ai | sim << 6U));
    observations[index / 2] |= static_cast<std::uint8_t>(observation << (4 * (index % 2)));
    if (record.chain) {
      chains.insert(chains.end(), {record.chain->state, record.chain->observation});
      for (const std::uint64_t hash : record.section_hashes) {
        sections.push_back(static_cast<std::uint8_t>(shortened(hash)));
      }
    }
  }
  out.setStateBits(data_of(states));
  out.setObservationBits(data_of(observations));
  out.setShortSectionHashes(data_of(sections));
  out.setChains(array_of(chains));
}

}  // namespace

Bytes to_message(const Header& header) {
  Header bare = header;
  if (bare.is_compact) {
    bare.tuning.clear();
  }
  Bytes outline;
  for (Type* type : types_of(bare)) {
    encode_schema(outline, std::exchange(*type, {}));
  }
  encode_schema(outline, encode_tuning_keys(bare.tuning));
  std::vector<double> values;
  for (const auto& [key, value] : std::exchange(bare.tuning, {})) {
    values.push_back(value);
  }
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<wire::Chunk>().initHeader();
  fill(out, bare);
  out.setOutline(data_of(outline));
  out.setTuningValues(array_of(values));
  return flatten(message);
}

Bytes to_message(const Span& span, bool is_compact) {
  std::vector<std::uint32_t> input_sizes;
  std::vector<std::uint32_t> checkpoint_ticks;
  Bytes inputs;
  for (const TickRecord& record : span) {
    input_sizes.push_back(count_of(record.input));
    inputs.insert(inputs.end(), record.input.begin(), record.input.end());
    if (is_compact ? record.chain.has_value() : !record.section_hashes.empty()) {
      checkpoint_ticks.push_back(record.tick);
    }
  }
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<wire::Chunk>().initSpan();
  out.setFirstTick(span.front().tick);
  out.setInputSizes(array_of(input_sizes));
  if (!inputs.empty()) {
    out.setInputs(data_of(inputs));
  }
  out.setCheckpointTicks(array_of(checkpoint_ticks));
  (is_compact ? fill_short_hashes : fill_hashes)(out, span);
  if (const std::optional<EntityId> subject = span.back().mark) {
    out.setMark(index_of(*subject) + 1);
  }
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
    Bytes outline;
    encode_schema(outline, end.summary->type);
    out.setOutline(data_of(outline));
    fill(out.initSummary(), Document{{}, end.summary->bytes});
  }
  if (end.failure) {
    fill(out.initFailure(), *end.failure);
  }
  return flatten(message);
}

}  // namespace lockstep
