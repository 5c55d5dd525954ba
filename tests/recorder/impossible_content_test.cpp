// Recordings whose checksums hold, and that no run could have written.

#include <cmath>

#include "recorder/messages.h"
#include "recorder/schema_encoding.h"
#include "recorder/validate_span.h"
#include "recorder/writer.h"
#include "tests/support/harness_test.h"
#include "tools/app/report/report.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class ImpossibleContent : public HarnessTest {
 protected:
  ImpossibleContent() { record("seconds = 3\nplayer = true", "a.replay"); }

  /// What `inspect` makes of the keyframe of tick 120 after an edit to it.
  static Exit inspect_after(const std::function<void(Keyframe&)>& edit) {
    rewrite("a.replay", [&](TickRecord& record) {
      if (record.tick == 120) {
        edit(*record.keyframe);
      }
    });
    return run("inspect a.replay --tick 120");
  }

  static std::string error_after(const std::function<void(Header&)>& edit) {
    Header header = Reader("a.replay").header();
    edit(header);
    OutputFile file({"b.replay", true});
    const Writer writer(file, header);
    file.commit();
    return error_of([] { Reader("b.replay").read_to_end(); });
  }
};

TEST_F(ImpossibleContent, AKeyframeOfAnotherTickIsDamage) {
  const Keyframe first = *Reader("a.replay").next()->keyframe;
  EXPECT_NE(inspect_after([&](Keyframe& keyframe) { keyframe = first; }).status, 0);
  const Exit exit = run("replay a.replay");
  EXPECT_EQ(exit.status, 3);
  EXPECT_THAT(exit.out, HasSubstr("not the state that was hashed"));
}

TEST_F(ImpossibleContent, AKeyframeThatDoesNotFitItsLayoutIsDamage) {
  EXPECT_NE(inspect_after([](Keyframe& keyframe) { keyframe.observation.pop_back(); }).status, 0);
  Reader reader("a.replay");
  EXPECT_THAT(reader.read_to_end().damage, HasSubstr("keyframe of tick 120"));
  EXPECT_EQ(reader.read_to_end().last_tick, 60);
}

TEST_F(ImpossibleContent, ATickBeyondThirtyDaysIsDamage) {
  const Header header = Reader("a.replay").header();
  EXPECT_NO_THROW(validate_span({{to_ticks(max_seconds)}}, header));
  EXPECT_THROW(validate_span({{to_ticks(max_seconds) + 1}}, header), DamageError);
}

TEST_F(ImpossibleContent, AnInfiniteMetricIsShownAsSuch) {
  EXPECT_EQ(number_text(HUGE_VAL, "+"), "inf");
}

TEST_F(ImpossibleContent, AnOutlineWithATypeTooManyIsDamage) {
  // A type of one name, and as many bytes that are two types of none.
  const Type marked{TypeKind::enumeration, {"zz"}};
  const auto error_with_two = [&](Bytes message) {
    Bytes one;
    encode_schema(one, marked);
    std::fill_n(std::search(message.begin(), message.end(), one.begin(), one.end()), one.size(), 0);
    return error_of([&] { from_message(message, 0); });
  };
  EXPECT_THAT(error_with_two(to_message(Header{.observation_type = marked})),
              HasSubstr("does not fit its header"));
  EXPECT_THAT(error_with_two(to_message(End{0, Document{marked, {}}})),
              HasSubstr("does not fit its metrics"));
}

TEST_F(ImpossibleContent, AVastHeaderIsRefused) {
  EXPECT_THAT(error_after([](Header& header) { header.sections.resize(1001); }),
              HasSubstr("more than 1000 sections"));
  EXPECT_THAT(error_after([](Header& header) { header.game.resize(201, 'a'); }),
              HasSubstr("longer than 200 bytes"));
  EXPECT_THAT(error_after([](Header& header) { header.observation_type.names.resize(200'001); }),
              HasSubstr("more than 200,000"));
}

}  // namespace
}  // namespace lockstep
