// Uses every public name of release 0.2.0, and the members that a game reaches through them.
// It exits 0 when they still behave as they did.

#include <lockstep/command_line.h>
#include <lockstep/game.h>
#include <lockstep/recording.h>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace lockstep;

#define CHECK(condition) \
  ((condition) ? void() : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition), std::exit(1)))

LOCKSTEP_ENUM(Gait, walk, run)

class Walk : public Simulation {
 public:
  static constexpr std::string_view name = "walk";

  struct Setup {
    Gait gait = Gait::walk;
    LOCKSTEP_FIELDS(gait)
    LOCKSTEP_REQUIRED(gait)
  };
  struct Input {
    float push = 0.0F;
    LOCKSTEP_FIELDS(push)
  };
  struct Tuning {
    Tunable<float> speed{1.0F, 0.0F, 2.0F};
    Tunable<std::int32_t> legs{.value = 2, .min = 1, .max = 4};
    Tunable<bool> limps{false};
    LOCKSTEP_FIELDS(speed, legs, limps)
  };

  Walk(const Setup& /*setup*/, const Tuning& tuning, std::uint64_t /*seed*/) : tuning_(tuning) {}

  void advance(const Input& input) {
    at_.x += tuning_.speed * tick_seconds + input.push;
    lap("walking");
  }
  Input play(Tick tick) const { return {tick == 0 ? 1.0F : 0.0F}; }
  Input flail(Random& random) const { return {1.0F + random.share()}; }
  std::optional<Violation> check() const { return Violation{.rule = "rule", .what = "what"}; }

  void declare_state(Sections& sections) override { sections.add("sim.at", at_); }
  void restored() override {}

  void observe(Observation& seen) const override {
    seen.entities.push_back(ObservedEntity{.id = EntityId{1}, .form = Form::character, .kind = "a",
                                           .class_ = "b", .role = "c", .mode = "d", .position = at_,
                                           .y = 0, .heading = 0, .speed = 0, .length = 1, .width = 1,
                                           .health = 1});
    for (const Name& type : {event_type::spawn, event_type::despawn, event_type::placed,
                             event_type::collision, event_type::stuck_removed, event_type::red_run,
                             event_type::junction_crossing}) {
      seen.events.push_back(Event{.type = type, .subject = EntityId{1}, .kind = "a",
                                  .other = EntityId::none, .position = at_, .value = 0, .detail = ""});
    }
    seen.lights = {Light::green, Light::amber, Light::red, Light::flashing};
    seen.counters.push_back(Counter{.name = "steps", .owner = EntityId::none, .value = 1});
  }

  Scenery scenery() const override {
    return {.name = "", .credit = "",
            .shapes = {Shape{.layer = Layer::road, .points = {}, .width = 1, .y = 0}},
            .lamps = {Lamp{.from = {}, .to = {}, .light = 0}}};
  }

 private:
  Tuning tuning_;
  Vec2 at_;
};

struct Idle : Script {
  Bytes next_input(const Observation& /*seen*/) override { return {}; }
};

struct Strict : Inspector {
  std::optional<Violation> inspect(const Observation& /*seen*/) override {
    return Violation{"strict", "never content"};
  }
};

class FullGame : public Game, public HasVocabulary {
 public:
  std::string_view name() const override { return walk_.name(); }
  std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override {
    return list_tuning(resolve_tuning<Walk::Tuning>(overrides));
  }
  Document read_setup(const Value& keys) const override { return walk_.read_setup(keys); }
  Type setup_type() const override { return type_of<Walk::Setup>(); }
  Type input_type() const override { return type_of<Walk::Input>(); }
  std::unique_ptr<Simulation> start(const RunSpec& spec) const override { return walk_.start(spec); }
  std::unique_ptr<Script> script(const Simulation& /*run*/) const override {
    return std::make_unique<Idle>();
  }
  std::unique_ptr<Script> random_players(const Simulation& /*run*/,
                                         std::uint64_t /*seed*/) const override {
    return std::make_unique<Idle>();
  }
  std::unique_ptr<Inspector> inspector(const Simulation& /*run*/) const override {
    return std::make_unique<Strict>();
  }
  Vocabulary vocabulary() const override {
    return {.events = {}, .kinds = {}, .modes = {}, .counters = {}, .classes = {}, .roles = {},
            .details = {}};
  }
  std::vector<std::string> roles_in(const Document& /*setup*/) const override { return {}; }

 private:
  GameOf<Walk> walk_;
};

void check_maths() {
  const Vec2 a{.x = 3, .z = 4};
  CHECK(dot(a, a) == 25 && cross(a, a) == 0 && length(a) == 5 && distance(a, -a) == 10);
  CHECK(within(normalized(a), a * 0.2F, 0.01F) && lerp(a, a + a, 1) == a + a);
  CHECK(min(1.0F, 2.0F) == 1 && max(1.0F, 2.0F) == 2 && clamp(3.0F, 1.0F, 2.0F) == 2);
  CHECK(sine(0) == 0 && cosine(0) == 1 && arctangent(0) == 0 && wrap_angle(2 * pi) < 0.01F);
  CHECK(heading_of(direction_of(0)) == 0 && angle_between(a, a) == 0);
  CHECK(to_ticks(1) == ticks_per_second && to_seconds(60) == 1 && index_of(EntityId{7}) == 7);
  Random random = Random::stream(1, "name");
  const float weights[] = {0, 1};
  CHECK(random.below(1) == 0 && random.between(2, 3) >= 2 && random.weighted(weights) == 1);
  CHECK(random.share() < 1 && random.next() != random.position);
  CHECK(Name("name").view() == "name" && Name::capacity == 24);
}

void check_documents() {
  const Document document = to_document(Walk::Input{2});
  const ByteView bytes = document.bytes;
  const Value value = decode(document.type, bytes);
  CHECK(*value.field("push")->as<float>() == 2 && from_value<Walk::Input>(value).push == 2);
  CHECK(document.type.names.size() == 1 && document.type.children.size() == 1);
  const TuningEntry entry = FullGame().tuning({{"speed", 1.5}}).front();
  CHECK(entry.key == "speed" && entry.value == 1.5 && entry.min == 0 && entry.max == 2);
  CHECK((TuningEntry{"speed", entry.kind, 1.5, 0, 2}.max == 2));
  try {
    throw FieldError("path", "cause");
  } catch (const Error& error) {
    const auto& field = dynamic_cast<const FieldError&>(error);
    CHECK(field.path() == "path" && field.cause() == "cause");
  }
}

void check_recording() {
  const GameOf<Walk> game;
  const RunSpec spec{.seed = 1, .setup = to_document(Walk::Setup{}), .input_type = game.input_type(),
                     .overrides = {}};
  for (const Pace pace : {Pace::live, Pace::scripted}) {
    OutputFile file(Destination{.path = "walk.replay", .force = true, .inputs = {}});
    Capture capture(game, spec, file, pace);
    file.publish();
    capture.step(pack(Walk::Input{1}));
    capture.finish();
  }
  OutputFile note({"note.txt", true});
  note.write("text");
  note.flush();
  CHECK(!note.location().empty());
  note.commit();

  Run run(game, spec);
  Simulation& simulation = run.simulation();
  std::string laps;
  simulation.time_by([&](std::string_view system) { laps += system; });
  run.step(game.script(simulation)->next_input(run.observation()));
  CHECK(laps.find("walking") != std::string::npos && run.section_hash("sim.at") != 0);
  CHECK(!game.random_players(simulation, 1)->next_input(run.observation()).empty());
  CHECK(game.inspector(simulation)->inspect(run.observation())->rule == "rule");

  Reader reader("walk.replay");
  const Header& header = reader.header();
  const BuildIdentity build = this_build();
  CHECK(header.game == "walk" && header.build == build && header.spec.seed == 1);
  CHECK(!(build.version + build.commit + build.compiler).empty() && format_version >= 2);
  CHECK(header.tuning.size() == 3 && header.sections[0].name == "sim.at");
  const TickRecord first = *reader.next();
  const TickRecord second = *reader.next();
  const TickHashes hashes = second.hashes;
  CHECK(second.tick == run.tick() && !second.input.empty() && second.section_hashes.size() == 1);
  CHECK(hashes == run.hashes() && hashes.sim != hashes.ai && hashes.observation != 0);
  const Keyframe& keyframe = *first.keyframe;
  CHECK(decode(header.observation_type, keyframe.observation).field("entities") != nullptr);
  CHECK(keyframe.sections.size() == 1 && snapshot_in(keyframe, header)[0].name == "sim.at");
  run.restore(snapshot_in(keyframe, header), 0);
  CHECK(run.hashes() == first.hashes);
  const Ending& ending = reader.read_to_end();
  CHECK(ending.complete() && ending.last_tick == 1 && ending.damage.empty());
  CHECK(!ending.summary && !ending.failure);
}

Status check_all(const Invocation& invocation) {
  check_maths();
  check_documents();
  check_recording();
  CHECK(invocation.game.name() == "walk" && !invocation.program.empty());
  CHECK(invocation.has("--count") && invocation.texts("--count").size() == 1);
  CHECK(invocation.text("--count") == "3" && invocation.number("--count") == 3.0);
  CHECK(invocation.whole("--count", 1, 5) == 3U && invocation.given.contains("--count"));
  CHECK(invocation.overrides().empty() && invocation.jobs() == 0);
  CHECK(invocation.destination({}).path == "out" && !invocation.suggest({"gate"}).empty());
  CHECK(int(Status::differs) == 1 && int(Status::unusable) == 2 && int(Status::incomplete) == 3);
  CHECK(int(Status::interrupted) == 130);
  invocation.report(Value{}, "checked\n");
  return Status::passed;
}

}  // namespace

int main(int argc, char** argv) {
  const Option count{.names = "--count", .value = "N", .help = "Three", .required = true,
                     .repeats = false};
  const Command check{.name = "check-api", .summary = "Use every public name", .example = "--count 3",
                      .options = {count, options::json(), options::set(), options::jobs(),
                                  options::output("Unused"), options::force()},
                      .run = check_all};
  return run_command_line(FullGame{}, argc, argv, {check});
}
