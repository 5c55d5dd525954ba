// Inputs, the container, and the messages of a recording.

#include "core/city/tick_input.h"
#include "recorder/writer.h"
#include "tests/properties/specimen.h"
#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

RC_GTEST_PROP(AnyInput, OfTheCityReadsBackAsItWasPacked, ()) {
  const auto input = draw<TickInput>();
  RC_ASSERT(is_same(from_value<TickInput>(decode(to_document(input))), input));
}

RC_GTEST_PROP(AnyInput, CutShortIsRefused, ()) {
  Document input = to_document(draw<TickInput>());
  input.bytes.resize(draw_below(input.bytes.size()));
  RC_ASSERT_THROWS_AS(decode(input), Error);
}

/// Chunks of any bytes, written to `whole`.
class AnyContainer : public HarnessTest {
 protected:
  void write_chunks() {
    messages = *rc::gen::resize(8, rc::gen::arbitrary<std::vector<Bytes>>());
    OutputFile file({"whole"});
    ChunkWriter writer(file, format_version);
    file.flush();
    ends = {std::filesystem::file_size(file.location())};
    for (Bytes& message : messages) {
      message.resize(message.size() * draw_among<std::size_t>({1, 10'000}));
      writer.write(message);
      ends.push_back(std::filesystem::file_size(file.location()));
    }
    bytes = read(file.location());
  }

  /// The messages up to the end, or up to the first damage.
  [[nodiscard]] std::vector<Bytes> read_chunks() const {
    write("a.replay", bytes);
    std::vector<Bytes> found;
    error_of([&] {
      for (ChunkReader reader("a.replay");;) {
        found.push_back(reader.read());
      }
    });
    return found;
  }

  [[nodiscard]] std::vector<Bytes> messages_before(std::size_t byte) const {
    return {messages.begin(),
            messages.begin() +
                std::count_if(ends.begin() + 1, ends.end(), [&](auto end) { return end <= byte; })};
  }

  std::vector<Bytes> messages;
  std::vector<std::size_t> ends;  ///< of the preamble, then of each chunk
  std::string bytes;
};

RC_GTEST_FIXTURE_PROP(AnyContainer, GivesBackItsMessages, ()) {
  write_chunks();
  RC_ASSERT(read_chunks() == messages);
}

RC_GTEST_FIXTURE_PROP(AnyContainer, CutAnywhereGivesTheChunksBeforeTheCut, ()) {
  write_chunks();
  bytes.resize(draw_below(bytes.size()));
  RC_ASSERT(read_chunks() == messages_before(bytes.size()));
}

RC_GTEST_FIXTURE_PROP(AnyContainer, WithAByteChangedGivesTheChunksBeforeThatByte, ()) {
  write_chunks();
  const std::size_t at = draw_below(bytes.size());
  bytes[at] = static_cast<char>(bytes[at] ^ draw_between(1, 255));
  RC_ASSERT(read_chunks() == messages_before(at));
}

RC_GTEST_FIXTURE_PROP(AnyContainer, WithAChunkLeftOutGivesTheChunksBeforeIt, ()) {
  write_chunks();
  RC_PRE(!messages.empty());
  const std::size_t chunk = draw_below(messages.size());
  bytes.erase(ends[chunk], ends[chunk + 1] - ends[chunk]);
  RC_ASSERT(read_chunks() == messages_before(ends[chunk]));
}

TuningOverrides draw_tuning() {
  TuningOverrides numbers;
  for (std::size_t left = draw_below(8); left > 0; --left) {
    std::string key;  // keys that share their first parts are stored in short
    for (std::size_t parts = draw_below(12); parts > 0; --parts) {
      key += one_in(8) ? draw_among<const char*>({".", "ab.", "b."}) : "a.";
    }
    key += draw_text();
    numbers[key] = draw_between(-1000, 1000) / 7.0;
  }
  return numbers;
}

Header draw_header() {
  Specimen specimen({});
  return {draw_text(),
          draw<BuildIdentity>(),
          {draw_bits(), to_document(draw<Globals>()), type_of<Busy>(), draw_tuning()},
          draw_tuning(),
          layout_of(specimen),
          type_of<Observation>()};
}

TickRecord draw_tick(Tick tick, const Header& header) {
  const std::uint64_t bits = draw_bits();
  const auto part = [&](unsigned shift) { return static_cast<std::uint32_t>(bits >> shift); };
  TickRecord record{tick, {}, {part(0), part(16), part(32)}};
  if (tick > 0 && one_in(3)) {
    record.input = pack(draw<Busy>());
  }
  if (tick == 0 || one_in(40)) {
    Specimen specimen(draw_state());
    record.keyframe = take_keyframe(specimen, {.lights = draw<std::vector<Light>>()});
    record.hashes = hashes_of(*record.keyframe, header);
  }
  if (record.keyframe || one_in(10)) {
    record.section_hashes = {draw_bits(), draw_bits(), draw_bits()};
  }
  return record;
}

bool is_same_header(const Header& a, const Header& b) {
  const auto parts = [](const Header& header) {
    return std::tie(header.game, header.build, header.spec.seed, header.spec.setup,
                    header.spec.input_type, header.spec.overrides, header.tuning, header.sections,
                    header.observation_type);
  };
  return parts(a) == parts(b);
}

bool is_same_tick(const TickRecord& a, const TickRecord& b) {
  const auto parts = [](const TickRecord& record) {
    const Keyframe keyframe = record.keyframe.value_or(Keyframe{});
    return std::tuple(record.tick, record.input, record.hashes, record.section_hashes,
                      record.keyframe.has_value(), keyframe.sections, keyframe.observation);
  };
  return parts(a) == parts(b);
}

class AnyRecording : public HarnessTest {
 protected:
  void write_recording() {
    header = draw_header();
    OutputFile file({"whole"});
    Writer writer(file, header, FlushPolicy::live);
    for (Tick tick = 0, last = draw_between(0, 70); tick <= last; ++tick) {
      ticks.push_back(draw_tick(tick, header));
      writer.append(ticks.back());
      if (ticks.back().keyframe) {
        keyframe_ends.emplace_back(tick, std::filesystem::file_size(file.location()));
      }
    }
    summary = one_in(2) ? std::optional(to_document(draw<Globals>())) : std::nullopt;
    writer.finish(summary);
    bytes = read(file.location());
  }

  /// Asserts that all it reads is as it was written.
  [[nodiscard]] Ending read_recording() const {
    write("a.replay", bytes);
    Reader reader("a.replay");
    RC_ASSERT(is_same_header(reader.header(), header));
    std::size_t count = 0;
    while (const TickRecord* record = reader.next()) {
      RC_ASSERT(is_same_tick(*record, ticks.at(count)));
      ++count;
    }
    RC_ASSERT(reader.read_to_end().last_tick + 1 == count);
    return reader.read_to_end();
  }

  void expect_damage_from(std::size_t byte) const {
    if (byte < keyframe_ends.front().second) {
      RC_ASSERT_THROWS_AS(static_cast<void>(read_recording()), Error);
      return;
    }
    const Ending ending = read_recording();
    RC_ASSERT(!ending.complete() && !ending.summary);
    for (const auto& keyframe : keyframe_ends) {
      RC_ASSERT((ending.last_tick >= keyframe.first) == (keyframe.second <= byte));
    }
  }

  Header header;
  std::vector<TickRecord> ticks;
  std::optional<Document> summary;
  std::vector<std::pair<Tick, std::size_t>> keyframe_ends;  ///< the file's size after each
  std::string bytes;
};

RC_GTEST_FIXTURE_PROP(AnyRecording, ReadsBackAsItWasWritten, ()) {
  write_recording();
  const Ending ending = read_recording();
  RC_ASSERT(ending.complete());
  RC_ASSERT(ending.last_tick == ticks.back().tick);
  RC_ASSERT(ending.summary == summary);
}

RC_GTEST_FIXTURE_PROP(AnyRecording, CutAnywhereGivesItsIntactTicksAndSaysSo, ()) {
  write_recording();
  bytes.resize(draw_below(bytes.size()));
  expect_damage_from(bytes.size());
}

RC_GTEST_FIXTURE_PROP(AnyRecording, WithAByteChangedGivesItsIntactTicksAndSaysSo, ()) {
  write_recording();
  const std::size_t at = draw_below(bytes.size());
  bytes[at] = static_cast<char>(bytes[at] ^ draw_between(1, 255));
  expect_damage_from(at);
}

}  // namespace
}  // namespace lockstep
