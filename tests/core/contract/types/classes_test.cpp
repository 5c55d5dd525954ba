#include <map>
#include <set>

#include "tests/core/contract/types/holder.h"

namespace lockstep::held {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Piece {
 public:
  explicit Piece(std::int32_t id) : id_(id) {}
  virtual ~Piece() = default;
  [[nodiscard]] virtual int reach() const = 0;
  void set_health(float health) { health_ = health; }

 protected:
  Piece() = default;

 private:
  std::int32_t id_ = 0;
  float health_ = 1.0F;
  LOCKSTEP_CLASS(Piece, id_, health_)
};

class Archer final : public Piece {
 public:
  explicit Archer(std::int32_t id) : Piece(id) {}
  [[nodiscard]] int reach() const override { return 5; }
  const Piece* target = nullptr;

 private:
  Archer() = default;
  LOCKSTEP_SUBCLASS(Archer, Piece, target)
};

struct Wall : Piece {
  Wall() = default;
  explicit Wall(std::int32_t id) : Piece(id) {}
  [[nodiscard]] int reach() const override { return 0; }
  LOCKSTEP_SUBCLASS(Wall, Piece)
};

struct Gate : Wall {};

LOCKSTEP_SUBCLASSES(Piece, Archer, Wall)

using Army = std::map<std::int32_t, std::unique_ptr<Piece>>;

/// Archer 1 aims at wall 2, and 3 is null.
Army army() {
  Army pieces;
  auto archer = std::make_unique<Archer>(1);
  archer->target = (pieces[2] = std::make_unique<Wall>(2)).get();
  pieces[1] = std::move(archer);
  pieces[3] = nullptr;
  return pieces;
}

TEST(Subclasses, AreShownWithTheirBasesMembersAndPointersAsIds) {
  Army state = army();
  EXPECT_EQ(Holder(state).text(),
            "[{id = 1, type = Archer, Archer = {id = 1, health = 1, target = 2}}, "
            "{id = 2, type = Wall, Wall = {id = 2, health = 1}}, {id = 3, type = none}]");
}

TEST(Subclasses, EachDecodedFieldButTheTypeHasALayout) {
  const Type entry = type_of<Army>().children.at(0);
  EXPECT_EQ(*layout_of_field(entry, "id"), type_of<std::int32_t>());
  EXPECT_EQ(*layout_of_field(entry, "Wall"), type_of<Wall>());
  EXPECT_EQ(layout_of_field(entry, "type"), nullptr);
}

TEST(Subclasses, ADiffNamesTheMemberAndAChangeOfClass) {
  Army base = army();
  Army head = army();
  head[1]->set_health(0.5F);
  head[3] = std::make_unique<Wall>(3);
  const std::vector<std::string> rows = changes(base, head);
  EXPECT_THAT(
      rows, testing::IsSupersetOf({"s[id=1].Archer.health 1 -> 0.5", "s[id=3].type none -> Wall"}));
  head[2]->set_health(nan);
  EXPECT_THAT(Holder(head).hash_error(), StartsWith("s[id=2].Wall.health: is NaN"));
}

TEST(Subclasses, AreRestoredWithTheirPointersLinked) {
  Army source = army();
  Army target;
  copy_by_restore(target, source);
  EXPECT_EQ(dynamic_cast<Archer&>(*target.at(1)).target, target.at(2).get());
  EXPECT_EQ(target.at(3), nullptr);
}

TEST(Subclasses, InAVectorArePairedById) {
  std::vector<std::unique_ptr<Piece>> base;
  std::vector<std::unique_ptr<Piece>> head;
  base.push_back(std::make_unique<Wall>(4));
  base.push_back(std::make_unique<Archer>(9));
  copy_by_restore(head, base);
  head.erase(head.begin());
  head[0]->set_health(2.0F);
  EXPECT_THAT(changes(base, head),
              ElementsAre(StartsWith("s[id=4] "), "s[id=9].Archer.health 1 -> 2"));
}

TEST(Subclasses, OneThatIsNotListedIsAnErrorAndIsNotSliced) {
  Army state;
  state[1] = std::make_unique<Gate>();
  EXPECT_THAT(Holder(state).hash_error(),
              testing::ContainsRegex(R"(LOCKSTEP_SUBCLASSES\(Piece, ...\) does not list.*Gate)"));
}

TEST(Pointers, ToAnObjectOutsideTheStateFailARestoreByName) {
  Army source = army();
  const Wall stray(8);
  dynamic_cast<Archer&>(*source[1]).target = &stray;
  Army target;
  EXPECT_THAT([&] { copy_by_restore(target, source); },
              testing::ThrowsMessage<FieldError>(
                  HasSubstr("Archer.target: it points to the id 8, which no object")));
}

struct Link {
  std::int32_t id = 0;
  Link* next = nullptr;
  LOCKSTEP_FIELDS(id, next)
};

TEST(Pointers, AreLinkedWithinAVector) {
  std::vector<Link> source{{1}, {2}, {3}};
  source[0].next = &source[2];
  source[2].next = source.data();
  std::vector<Link> target;
  copy_by_restore(target, source);
  EXPECT_EQ(target[0].next, &target[2]);
  EXPECT_EQ(target[1].next, nullptr);
  EXPECT_EQ(target[2].next, target.data());
}

TEST(Pointers, AsKeysAreNotOrderedByAddress) {
  std::array<Link, 2> links{{{7}, {4}}};
  std::set<Link*> state{links.data(), &links[1]};
  EXPECT_EQ(Holder(state).text(), "[4, 7]");
  EXPECT_THAT(Holder(state).obstacle(), HasSubstr("a pointer in a key"));
}

struct Timed {
  std::int32_t timer = 0;
  LOCKSTEP_FIELDS(timer)
};

struct EngineNode {
  void* handle = nullptr;
};

class Turret : public EngineNode, private Timed {
 public:
  Turret(const float& range, std::int32_t shots) : Timed{shots}, range_(range), timer_(-shots) {}
  std::function<void()> on_fire;

 private:
  const float& range_;
  std::int32_t timer_;
  LOCKSTEP_SUBCLASS(Turret, (SkippedBase<EngineNode>, Timed), on_fire, range_, timer_)
  LOCKSTEP_SKIP(on_fire, range_)
};

TEST(SkippedMembers, AreNotStoredAndSurviveARestore) {
  const float range = 2.0F;
  Turret source(range, 3);
  Turret target(range, 0);
  target.on_fire = [] {};
  EXPECT_EQ(Holder(source).text(), "{timer = 3, timer_ = -3}");
  copy_by_restore(target, source);
  EXPECT_TRUE(target.on_fire);
}

struct Battery {
  std::vector<Turret> turrets;
  LOCKSTEP_FIELDS(turrets)
};

struct Badge {
  const std::int32_t number = 1;
  LOCKSTEP_FIELDS(number)
};

TEST(Restoring, IsRefusedWithTheMemberThatPreventsIt) {
  Battery battery;
  Badge badge;
  auto shared = std::make_shared<Timed>();
  EXPECT_EQ(Holder(battery).obstacle(),
            "s: Turret has no default constructor (in Battery::turrets)");
  EXPECT_EQ(Holder(badge).obstacle(), "s: a const int cannot be assigned (in Badge::number)");
  EXPECT_EQ(Holder(shared).obstacle(), "s: a shared Timed may have several owners");
  EXPECT_EQ(Holder(shared).text(), "{timer = 0}");
  EXPECT_THAT([&] { copy_by_restore(badge, badge); },
              testing::ThrowsMessage<Error>(HasSubstr("cannot be restored: s: a const int")));
}

TEST(Restoring, CopiesASharedConstant) {
  auto source = std::make_shared<const Timed>(Timed{4});
  std::shared_ptr<const Timed> target;
  copy_by_restore(target, source);
  EXPECT_EQ(target->timer, 4);
}

}  // namespace
}  // namespace lockstep::held
