#include "recorder/schema_encoding.h"

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Outline : public HarnessTest {
 protected:
  static std::string error_in(ByteView outline) {
    HeaderLimits limits;
    return error_of([&] { decode_schemas(outline, limits); });
  }
};

TEST_F(Outline, GivesBackATypeWithManyNames) {
  const Type type{
      TypeKind::enumeration, std::vector<std::string>(255, "a"), {type_of<Observation>()}};
  Bytes outline;
  encode_schema(outline, type);
  HeaderLimits limits;
  EXPECT_THAT(decode_schemas(outline, limits), ElementsAre(type));
}

TEST_F(Outline, CutAnywhereIsDamage) {
  Bytes outline;
  encode_schema(outline, type_of<Event>());
  for (std::size_t size = 1; size < outline.size(); ++size) {
    EXPECT_THAT(error_in(ByteView(outline).first(size)), HasSubstr("ends in the middle")) << size;
  }
}

TEST_F(Outline, NestedTooDeeplyIsDamage) {
  Type type{TypeKind::boolean};
  for (int depth = 0; depth < 100; ++depth) {
    type = Type{TypeKind::list, {}, {type}};
  }
  Bytes outline;
  encode_schema(outline, type);
  EXPECT_THAT(error_in(outline), HasSubstr("nested more than 100 deep"));
}

TEST_F(Outline, ANameThatItCannotHoldIsNotWritten) {
  Bytes outline;
  const Type type{TypeKind::enumeration, {std::string(2, '\0')}};
  EXPECT_THAT(error_of([&] { encode_schema(outline, type); }), HasSubstr("zero byte"));
}

TEST_F(Outline, AKeyLeavesOutThePartsOfTheOneBefore) {
  EXPECT_THAT(encode_tuning_keys({{"a.b.c", 0}, {"a.b.d", 0}, {"a.bb", 0}, {"e", 0}}).names,
              ElementsAre("0a.b.c", "2d", "1bb", "0e"));
  for (const char* second : {"2c", "", "c"}) {
    const Type keys{TypeKind::record, {"0a.b", second}};
    EXPECT_THAT(error_of([&] { decode_tuning_keys(keys); }), HasSubstr("does not follow"))
        << second;
  }
}

}  // namespace
}  // namespace lockstep
