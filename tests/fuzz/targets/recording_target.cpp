// Gives a recording with valid checksums and changed content to a command. An input is a byte that
// picks the command, and then the messages of the chunks, which are sealed here.

#include <thread>

#include "recorder/container.h"
#include "recorder/messages.h"
#include "replayer/audit/game_audit.h"
#include "replayer/playback/playback.h"
#include "replayer/playback/scenario.h"
#include "replayer/sweep/failure.h"
#include "tests/fuzz/targets/corpus.h"
#include "tests/fuzz/targets/target.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/viewer/view_session.h"

namespace lockstep::fuzz {
namespace {

LOCKSTEP_ENUM(Use, replay, inspect, keyframe, tick, metrics, export_, recover, diff, check, view)

constexpr Tick seed_ticks = 20;

std::string sealed(std::string_view name, std::span<const Bytes> messages) {
  const std::filesystem::path path = scratch_file(name);
  std::filesystem::remove(path);
  OutputFile file({path});
  ChunkWriter chunks(file, format_version);
  for (const Bytes& message : messages) {
    chunks.write(message);
  }
  file.publish();
  return path;
}

/// The start of a golden's file.
std::vector<Bytes> compact_messages_of(const Golden& golden) {
  Reader reader(golden.file);
  const Span span(golden.ticks.begin(), golden.ticks.begin() + seed_ticks + 1);
  return {to_message(reader.header()), to_message(span, true),
          to_message(End{seed_ticks, reader.read_to_end().summary})};
}

/// The start of a golden's run, as this build makes it, with a keyframe at each end.
std::vector<Bytes> messages_of(const Golden& golden) {
  Run run(small_city(), golden.header.spec);
  Span span;
  for (Tick tick = 0; tick <= seed_ticks; ++tick) {
    const Bytes& input = golden.ticks.at(tick).input;
    if (tick > 0) {
      run.step(input);
    }
    span.push_back({tick, input, run.hashes()});
    if (tick % seed_ticks == 0) {
      span.back().keyframe = take_keyframe(run.simulation(), run.observation());
    }
  }
  Header header = header_of(small_city(), golden.header.spec, run.simulation());
  header.tuning = golden.header.spec.overrides;  // the others only make an input larger
  return {to_message(header), to_message(Span{span[0]}),
          to_message(Span(span.begin() + 1, span.end())),
          to_message(End{seed_ticks, Reader(golden.file).read_to_end().summary})};
}

void seek(const std::string& file) {
  viewer::ViewSession session(small_city(), {.files = {file}});
  viewer::scenery_message(session.scenery());
  const Tick last = session.span().last;
  for (const Tick tick : {last, Tick{0}, last / 2}) {
    for (const viewer::Topic topic : {viewer::Topic::frame, viewer::Topic::details,
                                      viewer::Topic::samples, viewer::Topic::outline}) {
      const viewer::ViewRequest request{.ask = topic,
                                        .tick = tick,
                                        .entity = EntityId{1},
                                        .path = "sim.vehicles[id=1].position.x",
                                        .until = tick};
      for (int tries = 0; tries < 100 && session.answer(request) == R"({"answer":null})"; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      }
    }
  }
}

void use_recording(ByteView input) {
  const std::vector<Bytes> parts = split_parts(input);
  if (parts.empty() || parts[0].empty()) {
    throw Error("no command is picked");
  }
  const std::string file = sealed("a.replay", std::span(parts).subspan(1));
  const auto run = [&](const Command& command, decltype(Invocation::given) given) {
    given["FILE"].push_back(file);
    command.run({small_city(), "lockstep", given});
  };
  switch (static_cast<Use>(parts[0][0] % names_of<Use>.size())) {
    case Use::replay: return run(replay_command(), {{"--jobs", {"1"}}, {"--json", {""}}});
    case Use::inspect: return run(inspect_command(), {});
    case Use::keyframe: return run(inspect_command(), {{"--tick", {std::to_string(seed_ticks)}}});
    case Use::tick: return run(inspect_command(), {{"--tick", {"9"}}, {"--json", {""}}});
    case Use::metrics: return run(metrics_command(), {});
    case Use::export_: return run(export_command(), {{"--output", {"/dev/null"}}});
    case Use::recover: return run(recover_command(), {{"--output", {"/dev/null"}}});
    case Use::diff: {
      static const std::string other = sealed("b.replay", messages_of(goldens().front()));
      return run(diff_command(), {{"FILE", {other}}});
    }
    case Use::check: {
      // Not the command, which waits a second and starts this program again.
      LoadedRecording plain =
          record_in_memory(small_city(), scenario_from_recording(file, small_city()), [] {});
      const AuditOptions options{.restores = 2, .advance = [](Tick /*done*/) {}};
      game_subject(small_city(), std::move(plain), false, options)
          ->audit(AuditKind::restore, {}, PreloadedLibrary());
      return;
    }
    case Use::view: return seek(file);
  }
}

std::vector<Bytes> golden_starts() {
  std::vector<Bytes> seeds;
  for (const Golden& golden : goldens()) {
    if (golden.ticks.size() <= seed_ticks) {
      continue;
    }
    std::vector<Bytes> parts = (seeds.size() % 3 == 2 ? compact_messages_of : messages_of)(golden);
    parts.insert(parts.begin(), {static_cast<std::uint8_t>(seeds.size())});
    seeds.push_back(join_parts(parts));
  }
  return seeds;
}

void change_type(Type& type, Mutator& mutator) {
  if (!type.children.empty() && !mutator.one_in(4)) {
    change_type(mutator.pick(type.children), mutator);
  } else if (!type.names.empty() && mutator.one_in(2)) {
    mutator.pick(type.names) = mutator.one_in(2) ? "id" : "";
  } else {
    type.kind = static_cast<TypeKind>(mutator.random.below(names_of<TypeKind>.size() + 1));
  }
}

void change(Header& header, const Header& /*as_it_was*/, Mutator& mutator) {
  static const std::vector<TuningEntry> tuning = small_city().tuning({});
  if (mutator.one_in(8) && !header.sections.empty()) {
    const std::array types{&header.spec.setup.type, &header.spec.input_type,
                           &header.observation_type, &mutator.pick(header.sections).type};
    change_type(*mutator.pick(types), mutator);
  } else if (mutator.one_in(3)) {
    const TuningEntry& entry = mutator.pick(tuning);
    header.spec.overrides[entry.key] = mutator.one_in(2) ? entry.min : entry.max;
  } else if (header.spec.setup.type == small_city().setup_type()) {
    mutator.change_field(header.spec.setup.type, header.spec.setup.bytes);
  }
}

void change(Span& span, const Header& header, Mutator& mutator) {
  static const Header& sound = goldens().front().header;
  if (TickRecord& last = span.back(); last.keyframe && (span.size() == 1 || mutator.one_in(4))) {
    const std::size_t index = mutator.random.below(header.sections.size() + 4);
    if (index < std::min(header.sections.size(), sound.sections.size())) {
      mutator.change_field(sound.sections[index].type, last.keyframe->sections[index]);
    } else {
      mutator.change_field(sound.observation_type, last.keyframe->observation);
    }
    last.hashes = hashes_of(*last.keyframe, header);
    return;
  }
  // Most commands come late in the goldens, so any input of any golden may be brought forward.
  Bytes& input = span[mutator.random.below(std::min<std::size_t>(span.size(), 4))].input;
  const Golden& donor = mutator.pick(goldens());
  if (input.empty() && donor.header.spec.input_type == small_city().input_type()) {
    input = mutator.pick(donor.ticks).input;
  }
  mutator.change_field(small_city().input_type(), input);
}

void change(End& end, const Header& /*header*/, Mutator& mutator) {
  if (mutator.one_in(2)) {
    end.failure = end.failure.value_or(to_document(Failure{}));
    mutator.change_field(end.failure->type, end.failure->bytes);
  } else if (end.summary && !end.summary->bytes.empty()) {
    mutator.change_field(end.summary->type, end.summary->bytes);
  }
}

void change_recording(Bytes& input, Mutator& mutator) {
  std::vector<Bytes> parts = split_parts(input);
  if (parts.size() < 2) {
    return mutator.scramble(input);
  }
  parts[0] = {static_cast<std::uint8_t>(mutator.random.below(names_of<Use>.size()))};
  Bytes& message = parts[mutator.one_in(4) ? 1 : 1 + mutator.random.below(parts.size() - 1)];
  try {
    const auto first = from_message(parts[1], 0);
    const auto* header = std::get_if<Header>(&first);
    if (header == nullptr || mutator.one_in(10)) {
      mutator.scramble(message);
    } else if (mutator.one_in(40)) {
      message = Bytes(mutator.pick(parts));
    } else {
      auto chunk = from_message(message, header->sections.size(), header->is_compact);
      std::visit([&](auto& held) { change(held, *header, mutator); }, chunk);
      const auto* span = std::get_if<Span>(&chunk);
      message = span != nullptr
                    ? to_message(*span, header->is_compact)
                    : std::visit([](const auto& held) { return to_message(held); }, chunk);
    }
  } catch (const Error&) {
    mutator.scramble(message);
  }
  input = join_parts(parts);
}

}  // namespace

Target recording_target() { return {"recording", use_recording, golden_starts, change_recording}; }

}  // namespace lockstep::fuzz
