#include <bitset>
#include <deque>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "tests/core/contract/types/holder.h"

namespace lockstep::held {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

struct Purse {
  std::int32_t gold = 0;
  float luck = 0.0F;
  LOCKSTEP_FIELDS(gold, luck)
  friend bool operator==(const Purse&, const Purse&) = default;
};

enum Suit { clubs, hearts };

struct Assorted {
  std::deque<std::int16_t> deque;
  std::list<std::string> list;
  std::vector<bool> bools;
  std::bitset<3> bits;
  std::queue<Suit> queue;
  char grid[2][2] = {};
  std::pair<bool, float> pair;
  std::tuple<std::int8_t, std::string, bool> tuple;
  std::variant<std::monostate, std::int32_t, Purse, std::string> variant;
  std::multiset<std::int32_t> multiset;
  std::multimap<std::string, std::int32_t> multimap;
  LOCKSTEP_FIELDS(deque, list, bools, bits, queue, grid, pair, tuple, variant, multiset, multimap)
  friend bool operator==(const Assorted&, const Assorted&) = default;
};

Assorted assorted() {
  return {{1, -2},
          {"a"},
          {true, false},
          0b100,
          std::queue<Suit>({hearts, clubs}),
          {{'a', '\xE9'}, {0, 1}},
          {true, 0.5F},
          {-1, "t", true},
          Purse{7},
          {2, 1, 2},
          {{"k", 9}, {"k", 3}}};
}

TEST(Containers, AreShownAsListsAndRecords) {
  Assorted state = assorted();
  EXPECT_EQ(Holder(state).text(),
            "{deque = [1, -2], list = [a], bools = [true, false], bits = [false, false, true], "
            "queue = [1, 0], grid = [[97, 233], [0, 1]], pair = {first = true, second = 0.5}, "
            "tuple = {0 = -1, 1 = t, 2 = true}, variant = {Purse = {gold = 7, luck = 0}}, "
            "multiset = [1, 2, 2], multimap = [{id = k, value = 9}, {id = k, value = 3}]}");
}

TEST(Containers, AreRestoredOverOtherContent) {
  Assorted full = assorted();
  Assorted empty;
  Assorted target;
  copy_by_restore(target, full);
  EXPECT_TRUE(target == full);
  copy_by_restore(target, empty);
  EXPECT_TRUE(target == empty);
}

TEST(Containers, ADiffNamesTheBitTheCellAndTheAlternative) {
  Assorted base = assorted();
  Assorted head = assorted();
  head.bits.set(1);
  head.grid[1][0] = 5;
  head.variant = 3;
  EXPECT_THAT(changes(base, head),
              ElementsAre("s.bits[1] false -> true", "s.grid[1][0] 0 -> 5",
                          "s.variant {Purse = {gold = 7, luck = 0}} -> {int32 = 3}"));
}

TEST(Containers, HaveTheBytesOfAVector) {
  const Bytes bytes = pack(std::vector<std::int16_t>{1, 2});
  EXPECT_EQ(pack(std::deque<std::int16_t>{1, 2}), bytes);
  EXPECT_EQ(pack(std::unordered_set<std::int16_t>{2, 1}), bytes);
  EXPECT_EQ(pack(std::vector<bool>{true}), (Bytes{1, 0, 0, 0, 1}));
}

TEST(Containers, TellAnEmptyStructFromNone) {
  std::optional<std::monostate> set{std::in_place};
  std::optional<std::monostate> target;
  copy_by_restore(target, set);
  EXPECT_TRUE(target.has_value());
}

using Purses = std::map<std::int32_t, Purse>;

TEST(Maps, AreDiffedByKeyWithNoStepForTheValue) {
  Purses base{{1, {10}}, {5, {50}}};
  Purses head{{5, {51}}};
  EXPECT_THAT(changes(base, head),
              ElementsAre(StartsWith("s[id=1] {id = 1, gold = 10"), "s[id=5].gold 50 -> 51"));
}

TEST(Maps, NameANanAndFindAnInfinity) {
  Purses state{{5, {0, nan}}};
  EXPECT_THAT(Holder(state).hash_error(), StartsWith("s[id=5].luck: is NaN"));
  state[5].luck = std::numeric_limits<float>::infinity();
  EXPECT_FALSE(is_all_finite(state));
  state[5].luck = 1.0F;
  EXPECT_TRUE(is_all_finite(state));
}

TEST(Maps, CountAsAbsentWhenEmpty) {
  Purses empty;
  Purses target{{1, {}}};
  EXPECT_TRUE(Holder(empty).snapshot().empty());
  copy_by_restore(target, empty);
  EXPECT_TRUE(target.empty());
}

struct Ticket {
  std::int32_t id = 0;
  LOCKSTEP_FIELDS(id)
};

TEST(Maps, KeepAValuesOwnIdBesideTheKey) {
  std::map<std::int32_t, Ticket> state{{1, {2}}};
  std::map<std::int32_t, Ticket> target;
  EXPECT_EQ(Holder(state).text(), "[{id = 1, id_ = 2}]");
  copy_by_restore(target, state);
  EXPECT_EQ(target.at(1).id, 2);
}

TEST(Maps, AreReadFromATableAndRefuseARepeatedKey) {
  using Prices = std::map<std::string, std::int32_t>;
  EXPECT_EQ(from_value<Prices>({Value::Record{{"axe", {std::int64_t{3}}}}}), (Prices{{"axe", 3}}));
  const Value twice = to_value(std::multimap<std::string, std::int32_t>{{"a", 1}, {"a", 2}});
  EXPECT_THAT([&] { from_value<Prices>(twice, "prices"); },
              testing::ThrowsMessage<FieldError>("prices[1]: this key is given twice"));
}

TEST(UnorderedContainers, ArePackedByRisingKey) {
  std::unordered_map<std::int32_t, Purse> state{{256, {1}}, {-1, {2}}, {3, {3}}};
  EXPECT_EQ(pack(state), pack(Purses(state.begin(), state.end())));
}

TEST(UnorderedContainers, WithRepeatedKeysArePackedByTheirBytes) {
  std::unordered_multimap<std::uint8_t, std::string> state{{2, "b"}, {1, "zz"}, {2, "a"}};
  EXPECT_EQ(Holder(state).text(),
            "[{id = 1, value = zz}, {id = 2, value = a}, {id = 2, value = b}]");
}

}  // namespace
}  // namespace lockstep::held
