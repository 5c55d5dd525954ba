// Compiles as it is. Each macro plants one mistake, which test_refusals.py expects to be named.

#include <lockstep/game.h>

#include <cstdio>
#include <map>
#include <memory>

struct Undeclared {
  int hidden = 0;
};

struct Spot {
  float x = 0.0F;
  float y = 0.0F;
#ifdef FORGET_ADAPTED
  float z = 0.0F;
#endif
};
LOCKSTEP_ADAPT_FIELDS(Spot, x, y)

class Actor {
 public:
  virtual ~Actor() = default;
  virtual void act() = 0;

 private:
  int id_ = 0;
#ifdef FORGET_PRIVATE
  int forgotten_ = 0;
#endif
  LOCKSTEP_CLASS(Actor, id_)
};

class Guard : public Actor {
  void act() override {}

#if defined(UNKNOWN_TYPE)
  std::vector<Undeclared> culprit_;
#elif defined(POINTER_WITHOUT_ID)
  std::FILE* culprit_ = nullptr;
#elif defined(WIDE_NUMBER)
  long double culprit_ = 0;
#elif defined(RECURSIVE)
  std::unique_ptr<Actor> culprit_;
#else
  Spot culprit_;
#endif
  Actor* target_ = nullptr;
  int rounds_ = 0;
#ifdef FORGET_IN_TAIL
  bool forgotten_ = false;
#endif
  LOCKSTEP_SUBCLASS(Guard, Actor, culprit_, target_, rounds_)
};

#ifndef NO_SUBCLASSES
LOCKSTEP_SUBCLASSES(Actor, Guard)
#endif

struct Level {
  std::map<int, std::unique_ptr<Actor>> actors;
  LOCKSTEP_FIELDS(actors)
};

struct Order {
#ifdef POINTER_IN_INPUT
  Actor* whom = nullptr;
#else
  int whom = 0;
#endif
  LOCKSTEP_FIELDS(whom)
};

struct Numbers {
#ifdef TEXT_IN_TUNING
  std::string pace;
#else
  float pace = 1.0F;
#endif
  LOCKSTEP_FIELDS(pace)
};

struct Rules {
  static constexpr std::string_view name = "guards";
  using Input = Order;
  using Tuning = Numbers;
  static Level start(const Numbers& /*numbers*/, std::uint64_t /*seed*/) { return {}; }
  static void advance(Level& /*level*/, const Input& /*input*/) {}
  static void observe(const Level& /*level*/, lockstep::Observation& /*seen*/) {}
};

int main() { return lockstep::GameOf<Rules>{}.name().empty() ? 1 : 0; }
