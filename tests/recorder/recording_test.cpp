#include <lockstep/recording.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "replayer/playback/recover.h"
#include "tests/support/harness_test.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Recording : public HarnessTest {
 protected:
  ReplayResult replay(const std::string& path) { return Playback(*game, path).play(); }

  /// Returns whether any of it could be replayed.
  bool expect_only_damage(const std::string& bytes) {
    write("broken.replay", bytes);
    std::optional<ReplayResult> result;
    const std::string error = error_of([&] { result = replay("broken.replay"); });
    if (result) {
      EXPECT_EQ(result->verdict, Verdict::identical);
      EXPECT_FALSE(result->ending.complete());
    } else {
      EXPECT_THAT(error, HasSubstr("broken.replay: is "));
    }
    return result.has_value();
  }

  std::unique_ptr<Game> game = make_toy_game();
};

TEST_F(Recording, HasTheSameBytesEveryTime) {
  record("seconds = 12\nplayer = true", "a.replay");
  record("seconds = 12\nplayer = true", "b.replay");
  EXPECT_EQ(read("a.replay"), read("b.replay"));
}

TEST_F(Recording, HasDenseKeyframesAtFirstAndOneAtTheEnd) {
  record("seconds = 61.5", "a.replay");
  Reader reader("a.replay");
  std::vector<Tick> keyframes;
  while (const TickRecord* record = reader.next()) {
    if (record->keyframe) {
      keyframes.push_back(record->tick);
    }
  }
  EXPECT_THAT(keyframes, ElementsAre(0, 60, 120, 300, 600, 1800, 3600, 3690));
}

TEST_F(Recording, ResumesFromAKeyframeWithTheSameHashes) {
  record("seconds = 6", "a.replay");
  Reader reader("a.replay");
  const TickRecord* record = reader.next();
  while (record->tick < 300) {
    record = reader.next();
  }
  const auto simulation = game->start(reader.header().spec);
  restore(*simulation, snapshot_in(*record->keyframe, reader.header()));
  Hasher hasher(*simulation);
  while ((record = reader.next()) != nullptr) {
    simulation->step(record->input);
    ASSERT_EQ(hasher.update(), record->hashes) << record->tick;
  }
}

TEST_F(Recording, CutAtAnyLengthYieldsItsIntactPart) {
  record("seconds = 2.5\nplayer = true", "a.replay");
  const std::string whole = read("a.replay");
  bool usable = false;
  for (std::size_t size = 0; size < whole.size() && !HasFailure(); ++size) {
    SCOPED_TRACE(size);
    const bool was_usable = std::exchange(usable, expect_only_damage(whole.substr(0, size)));
    EXPECT_GE(usable, was_usable);
  }
  EXPECT_EQ(replay("broken.replay").ticks, 150);
  EXPECT_TRUE(expect_only_damage(whole + "x"));
}

TEST_F(Recording, WithAnyByteFlippedIsNeitherWholeNorDiverged) {
  record("seconds = 2.5\nplayer = true", "a.replay");
  const std::string whole = read("a.replay");
  for (std::size_t index = 0; index < whole.size() && !HasFailure(); ++index) {
    SCOPED_TRACE(index);
    std::string bytes = whole;
    bytes[index] = static_cast<char>(bytes[index] ^ (1 << (index % 8)));
    expect_only_damage(bytes);
  }
}

TEST_F(Recording, LosesUnderASecondOfLivePlayToAKill) {
  const RunSpec spec = parse_scenario(*game, "seconds = 1", "s.toml").spec;
  for (const Tick played : {59, 650, 651, 1000}) {
    const pid_t child = fork();
    if (child == 0) {
      OutputFile file({"live.replay", true});
      Capture capture(*game, spec, file, FlushPolicy::live);
      file.publish();
      while (capture.run().tick() < played) {
        capture.step({});
      }
      raise(SIGKILL);
    }
    waitpid(child, nullptr, 0);
    const ReplayResult result = replay("live.replay");
    EXPECT_EQ(result.verdict, Verdict::identical);
    EXPECT_LT(played - result.ticks, ticks_per_second);
  }
}

TEST_F(Recording, RecoversToAWholeFile) {
  record("seconds = 29\nplayer = true", "a.replay");
  write("cut.replay", read("a.replay").substr(0, read("a.replay").size() - 2000));
  ASSERT_EQ(run("recover cut.replay -o saved.replay").status, 0);
  const ReplayResult result = replay("saved.replay");
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_TRUE(result.ending.complete());
  EXPECT_EQ(result.ticks, 1200);
  EXPECT_THAT(run("inspect saved.replay --tick 1200").out, HasSubstr("from the keyframe"));
  record("seconds = 20\nplayer = true", "short.replay");
  EXPECT_EQ(result.ending.summary, replay("short.replay").ending.summary);
}

TEST_F(Recording, SaysWhyAFileIsNotForThisBuild) {
  {
    OutputFile file({"newer.replay"});
    ChunkWriter(file, format_version + 1).write(Bytes(8));
    file.commit();
  }
  record("seconds = 1", "other.replay", {.other_name = true});
  write("text.replay", "seconds = 1");
  EXPECT_THAT(error_of([&] { replay("newer.replay"); }), HasSubstr("format version 4"));
  EXPECT_THAT(error_of([&] { replay("other.replay"); }), HasSubstr("the game 'other toy'"));
  EXPECT_THAT(error_of([&] { replay("text.replay"); }), HasSubstr("not a Lockstep recording"));
}

TEST_F(Recording, OfAnotherBuildReplaysAndSaysWhoseItIs) {
  record("seconds = 1", "a.replay");
  Reader reader("a.replay");
  Header header = reader.header();
  header.build.commit = "0123abc";
  OutputFile file({"old.replay"});
  Writer writer(file, header);
  while (const TickRecord* record = reader.next()) {
    writer.append(*record);
  }
  writer.finish({});
  file.commit();
  const Exit exit = run("replay old.replay");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, HasSubstr("0123abc"));
}

TEST_F(Recording, WithValidChecksumsAroundNonsenseIsRefused) {
  OutputFile file({"nonsense.replay"});
  ChunkWriter(file, format_version).write(Bytes(64, 0xAB));
  file.commit();
  EXPECT_THAT(error_of([&] { replay("nonsense.replay"); }), HasSubstr("malformed"));
}

}  // namespace
}  // namespace lockstep
