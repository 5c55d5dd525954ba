// An engine that we did not write, plugged into Lockstep: crates fall into a heap in Box2D 2.4.
//
// Box2D keeps its state to itself, so each step copies out what its interface shows, and a restore
// copies that back. That is enough to record, replay and diff. It is not enough to resume: the
// solver starts from the last step's contact impulses, which no call can set. `check` finds this.

#include <box2d/box2d.h>
#include <lockstep/command_line.h>
#include <lockstep/game.h>

namespace {

using namespace lockstep;

struct Crate {
  EntityId id{};
  Vec2 position;  ///< Box2D's y is our z
  float angle = 0.0F;
  Vec2 velocity;
  float spin = 0.0F;
  LOCKSTEP_FIELDS(id, position, angle, velocity, spin)
};

class Crates : public Simulation {
 public:
  static constexpr std::string_view name = "crates";

  struct Setup {
    std::uint8_t crates = 12;
    bool floor = true;  ///< without one the crates fall for ever, and never touch
    LOCKSTEP_FIELDS(crates, floor)
  };

  struct Input {
    bool kick = false;  ///< the lowest crate, sideways
    LOCKSTEP_FIELDS(kick)
  };

  struct Tuning {
    Tunable<float> gravity{9.81F, 0.0F, 30.0F};  ///< m/s²
    Tunable<float> friction{0.4F, 0.0F, 2.0F};
    Tunable<float> kick{4.0F, 0.0F, 50.0F};  ///< N s
    LOCKSTEP_FIELDS(gravity, friction, kick)
  };

  Crates(const Setup& setup, const Tuning& tuning, std::uint64_t seed)
      : tuning_(tuning), world_({0.0F, -tuning.gravity}) {
    if (setup.floor) {
      add_box(b2_staticBody, {0.0F, -0.5F}, 50.0F);
    }
    Random random = Random::stream(seed, "crates");
    for (std::uint32_t number = 1; number <= setup.crates; ++number) {
      const b2Vec2 place{random.between(-0.4F, 0.4F), 2.0F * static_cast<float>(number)};
      bodies_.push_back(add_box(b2_dynamicBody, place, 0.5F));
      crates_.push_back({EntityId{number}});
    }
    copy_out();
  }

  void advance(const Input& input) {
    if (input.kick && !bodies_.empty()) {
      bodies_.front()->ApplyLinearImpulseToCenter({tuning_.kick, 0.0F}, true);
    }
    world_.Step(tick_seconds, 8, 3);
    copy_out();
  }

  [[nodiscard]] static Input play(Tick tick) { return {tick == to_ticks(3)}; }

  void declare_state(Sections& sections) override { sections.add("sim.crates", crates_); }

  void restored() override {
    if (crates_.size() != bodies_.size()) {
      throw Error("the snapshot has another number of crates");
    }
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
      const Crate& crate = crates_[index];
      bodies_[index]->SetTransform({crate.position.x, crate.position.z}, crate.angle);
      bodies_[index]->SetLinearVelocity({crate.velocity.x, crate.velocity.z});
      bodies_[index]->SetAngularVelocity(crate.spin);
    }
  }

  void observe(Observation& observation) const override {
    for (const Crate& crate : crates_) {
      observation.entities.push_back({.id = crate.id,
                                      .kind = "crate",
                                      .position = crate.position,
                                      .heading = -crate.angle,
                                      .speed = length(crate.velocity),
                                      .length = 1.0F,
                                      .width = 1.0F});
    }
  }

 private:
  b2Body* add_box(b2BodyType type, b2Vec2 place, float half_width) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = place;
    definition.allowSleep = false;  // its timer is another thing that a restore could not set
    b2PolygonShape shape;
    shape.SetAsBox(half_width, 0.5F);
    b2Body* body = world_.CreateBody(&definition);
    body->CreateFixture(&shape, 1.0F)->SetFriction(tuning_.friction);
    return body;
  }

  void copy_out() {
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
      const b2Body& body = *bodies_[index];
      crates_[index] = {crates_[index].id,
                        {body.GetPosition().x, body.GetPosition().y},
                        body.GetAngle(),
                        {body.GetLinearVelocity().x, body.GetLinearVelocity().y},
                        body.GetAngularVelocity()};
    }
  }

  Tuning tuning_;
  b2World world_;
  std::vector<b2Body*> bodies_;
  std::vector<Crate> crates_;
};

}  // namespace

int main(int argc, char** argv) { return run_command_line(GameOf<Crates>{}, argc, argv); }
