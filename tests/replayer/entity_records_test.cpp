#include "replayer/compare/entity_records.h"

#include <gtest/gtest.h>

namespace lockstep {
namespace {

template <class Id>
struct WithId {
  Id id{};
  std::int32_t gold = 0;
  LOCKSTEP_FIELDS(id, gold)
};

template <class Id>
Document records(std::initializer_list<std::uint64_t> ids) {
  std::vector<WithId<Id>> list;
  for (const std::uint64_t id : ids) {
    list.push_back({static_cast<Id>(id)});
  }
  return to_document(list);
}

/// Returns whose field a path is, or 0, in a state where entities 1 to 4 are observed.
std::uint32_t owner(const std::string& path, const Document& units, const Document& players,
                    std::vector<ObservedDetails> details = {}) {
  Observation seen{.details = std::move(details)};
  for (const std::uint32_t id : {1, 2, 3, 4}) {
    seen.entities.push_back({.id = EntityId{id}});
  }
  const Header header{.sections = {{"units", units.type}, {"players", players.type}},
                      .observation_type = type_of<Observation>()};
  const Keyframe keyframe{{units.bytes, players.bytes}, pack_observation(seen)};
  return index_of(entity_at(find_entity_records(header, keyframe), path).value_or(EntityId::none));
}

TEST(EntityRecords, AreThoseWhoseIdIsAnEntityId) {
  const Document units = records<EntityId>({2, 9});
  const Document players = records<std::uint32_t>({1, 2, 3, 4});
  EXPECT_EQ(owner("units[id=2].gold", units, players), 2);
  EXPECT_EQ(owner("units[id=9]", units, players), 9);
  EXPECT_EQ(owner("players[id=2].gold", units, players), 0);
}

TEST(EntityRecords, AreTheBestMatchOfTheObservationAmongPlainIds) {
  constexpr std::uint64_t high = std::uint64_t{1} << 48U;
  const Document units = records<std::uint64_t>({high + 1, high + 2, high + 3});
  const Document players = records<std::int32_t>({1, 2});
  EXPECT_EQ(owner("units[id=281474976710658].gold", units, players), 2);
  EXPECT_EQ(owner("players[id=2].gold", units, players), 0);
}

TEST(EntityRecords, AreNotAFewThatMatchByChance) {
  EXPECT_EQ(
      owner("players[id=1].gold", records<std::int32_t>({4, 70, 71}), records<std::int32_t>({1})),
      0);
}

TEST(EntityRecords, AreThoseThatTheDetailsName) {
  const Document plain = records<std::int32_t>({1, 2, 3, 4});
  const std::vector<ObservedDetails> details{{.id = EntityId{3}, .record = "players[id=1]"}};
  EXPECT_EQ(owner("players[id=1].gold", plain, plain, details), 3);
  EXPECT_EQ(owner("units[id=1].gold", plain, plain, details), 0);
}

}  // namespace
}  // namespace lockstep
