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

}  // namespace

Bytes to_message(const Header& header) {
  Header bare = header;
  Bytes outline;
  for (Type* type : types_of(bare)) {
    encode_schema(outline, std::exchange(*type, {}));
  }
  encode_schema(outline, encode_tuning_keys(header.tuning));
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
