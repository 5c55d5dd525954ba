// Uses the public names that release 0.3.0 added, and the members that a game reaches through them.
// It exits 0 when they still behave as they did.

#include <lockstep/command_line.h>
#include <lockstep/game.h>
#include <lockstep/recording.h>
#include <lockstep/std_random.h>
#include <lockstep/trace.h>

#include <cstdio>
#include <cstdlib>
#include <map>

#define CHECK(condition) \
  ((condition) ? void()  \
               : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition), std::exit(1)))

struct Point {
  float x, y;
};
LOCKSTEP_ADAPT_FIELDS(Point, x, y)

struct Fixed {
  std::int32_t bits = 0;
  std::int32_t raw() const { return bits; }
  static Fixed from_raw(std::int32_t raw) { return {raw}; }
};
LOCKSTEP_ADAPT_FIXED(Fixed, 16, &Fixed::raw, &Fixed::from_raw)

struct Engine {
  lockstep::Bytes memory;
};
LOCKSTEP_ADAPT(
    Engine, [](const Engine& engine) { return lockstep::OpaqueBytes{engine.memory}; },
    [](Engine& engine, const lockstep::OpaqueBytes& saved) { engine.memory = saved.bytes; })

namespace {

using namespace lockstep;

struct Node {
  int scratch = 0;
};

class Unit {
 public:
  virtual ~Unit() = default;
  int id = 1;
  Point at{};
  LOCKSTEP_CLASS(Unit, id, at)
};

class Scout : public Unit, public Node {
  Fixed sight_;
  int cache_ = 0;
  LOCKSTEP_SUBCLASS(Scout, (Unit, SkippedBase<Node>), sight_, cache_)
  LOCKSTEP_SKIP(cache_)
};

LOCKSTEP_SUBCLASSES(Unit, Scout)

struct Camp {
  Tick frame = 0;
  std::map<int, std::unique_ptr<Unit>> units;
  std::mt19937 narrow;
  std::mt19937_64 wide;
  Engine engine;
  LOCKSTEP_FIELDS(frame, units, narrow, wide, engine)
};

struct Rules {
  static constexpr std::string_view name = "camp";
  static constexpr TickRate tick_rate{59.94};

  struct Setup {
    int scouts = 1;
    LOCKSTEP_FIELDS(scouts)
  };
  struct Input {
    float push = 0.0F;
    LOCKSTEP_FIELDS(push)
  };
  struct Tuning {
    Tunable<float> speed{.value = 1, .min = 0, .max = 2, .unit = "m/s", .meaning = "Of a scout"};
    int plain = 3;
    LOCKSTEP_FIELDS(speed, plain)
  };

  static Camp start(const Setup& setup, const Tuning& /*tuning*/, std::uint64_t /*seed*/) {
    Camp camp;
    camp.units[setup.scouts] = std::make_unique<Scout>();
    return camp;
  }
  static void advance(Camp& camp, const Input& input, const ProfileCallback& mark) {
    step(camp, input);
    mark("walking");
  }
  static void step(Camp& camp, const Input& input) {
    ++camp.frame;
    camp.units.at(1)->at.x += input.push;
  }
  static void declare_state(Camp& camp, Sections& sections) {
    sections.add_members(camp);
    sections.add_transient("handed", camp.frame);
  }
  static void observe(const Camp& camp, Observation& seen) {
    seen.entities.push_back({.id = EntityId{1}, .position = {camp.units.at(1)->at.x, 0}});
    seen.events.push_back({.type = event_type::named, .subject = EntityId{1}, .detail = "scout"});
    seen.details.push_back(
        ObservedDetails{.id = EntityId{1},
                        .rotation = ObservedRotation{.x = 0, .y = 0, .z = 0, .w = 1},
                        .height = 2,
                        .values = {ObservedValue{.name = "rpm", .value = 1}},
                        .record = "units[id=1]"});
  }
  static Input play(const Camp& /*camp*/) { return {1}; }
  static Input random_input(const Camp& /*camp*/, Random& random) { return {1 + random.uniform()}; }
  static Tick tick_of(const Camp& camp) { return camp.frame; }
  static std::optional<Violation> check(const Camp& /*camp*/) {
    return Violation{"strict", "never"};
  }
  static void restored(Camp& camp) { camp.engine.memory.shrink_to_fit(); }
  static Scenery scenery(const Camp& /*camp*/) { return {.name = "field"}; }
  static void explain(const Camp& /*camp*/, EntityId id, std::vector<Explanation>& lines) {
    for (const Name& topic : {explanation_topic::mode, explanation_topic::inside}) {
      lines.push_back({.topic = topic, .text = "Why", .other = id, .path = {}, .cause = "orders"});
    }
  }
  static void declare_metrics(MetricTable& table) {
    using namespace metric_source;
    const Events events{.types = {"named"},
                        .kind = "",
                        .detail = "",
                        .sum_values = false,
                        .owner = Owner::both,
                        .select = [](Event&, const Observation&) { return true; }};
    table = {MetricSpec{.name = "named",
                        .source = events,
                        .better = MetricDirection::same,
                        .margin = MetricMargin{.amount = 1, .share = 0},
                        .unit = "",
                        .kinds_of = Form::vehicle,
                        .only_with = ""},
             {"last", LastValue{.counter = "steps"}, MetricDirection::higher},
             {"first", TimeToEvent{.events = events}, MetricDirection::lower},
             {"until", TimeUntil{.condition = [](const Observation&) { return true; }}},
             {"idle", TimeInMode{.modes = {"idle"},
                                 .kind = "",
                                 .form = {},
                                 .slower_than = {},
                                 .grace = 0,
                                 .statistic = Statistic::longest_spell,
                                 .except_role = ""}},
             {"pace", SpeedTracker{.figure = "mean_speed", .kind = "scout"}, MetricDirection::none},
             {"*.present", Presence{}, MetricDirection::ignore}};
  }
};

struct Content : InvariantChecker {
  std::optional<Violation> inspect(const Observation& /*seen*/) override { return std::nullopt; }
};

class FullGame : public Game {
 public:
  std::string_view name() const override { return camp_.name(); }
  TickRate tick_rate() const override { return camp_.tick_rate(); }
  std::vector<TuningEntry> tuning(const TuningOverrides& set) const override {
    return camp_.tuning(set);
  }
  Document read_setup(const Value& keys) const override { return camp_.read_setup(keys); }
  Type setup_type() const override { return camp_.setup_type(); }
  Type input_type() const override { return camp_.input_type(); }
  std::unique_ptr<Simulation> start(const RunSpec& spec) const override {
    return camp_.start(spec);
  }
  void preload(const RunSpec& /*spec*/) const override {}
  std::unique_ptr<InvariantChecker> invariant_checker(const Simulation& /*run*/) const override {
    return std::make_unique<Content>();
  }
  std::optional<Bytes> upgrade_input(const Type& layout, ByteView input) const override {
    return camp_.upgrade_input(layout, input);
  }
  std::vector<TimedEntry> timed_entries(const Document& /*setup*/) const override {
    return {TimedEntry{.path = "commands[0]", .tick = 1, .content = {}}};
  }
  void declare_metrics(MetricTable& table) const override { camp_.declare_metrics(table); }

 private:
  GameOf<Rules> camp_;
};

const GameOf<Rules> game;

RunSpec spec() {
  return {.seed = 1, .setup = to_document(Rules::Setup{}), .input_type = game.input_type()};
}

void check_rules() {
  const TickRate rate = game.tick_rate();
  CHECK(rate.per_second == 59.94 && rate.to_ticks(100) == 5994 && rate.to_seconds(0) == 0);
  CHECK(game.tuning({}).front().unit == "m/s" && game.tuning({}).front().meaning == "Of a scout");
  MetricTable table;
  FullGame().declare_metrics(table);
  CHECK(table.size() == 7);

  const std::unique_ptr<Simulation> run = game.start(spec());
  const Snapshot first = take_snapshot(*run);
  std::string marks;
  run->set_profiler([&](std::string_view system) { marks += system; });
  run->step(game.random_players(*run, 1)->next_input({}));
  run->profile_mark("more");
  std::vector<Explanation> lines;
  run->explain(EntityId{1}, lines);
  CHECK(marks.starts_with("walking") && marks.ends_with("more") && lines.size() == 2);
  CHECK(game.invariant_checker(*run)->inspect({})->rule == "strict" &&
        run->scenery().name == "field");
  restore(*run, first);
  Observation seen;
  run->observe(seen);
  CHECK(seen.entities[0].position.x == 0 && seen.details[0].height == 2);
  Sections().forbid_restore("why");
}

void check_captures() {
  Camp camp = Rules::start({}, {}, 1);
  LiveCapture<Rules> plain(camp, {"plain.replay", true}, 1, Rules::Setup{}, Rules::Tuning{});
  LiveCapture<Rules> live(
      camp, {"live.replay"},
      CaptureOptions{.rollback_window = 8, .background = true, .detect_rewinds = true}, 1);
  LiveRingCapture<Rules> ring(camp, {.ticks = 4}, 1);
  Rules::step(camp, {});
  live.record({});
  CHECK(ring.record({}) && live.tick() == 1 && ring.hash() == ring.hash(1));
  camp.frame = 0;
  live.roll_back(0);
  CHECK(ring.roll_back(0));
  live.finish();
  plain.finish();
  CHECK(Reader("live.replay").read_to_end().last_tick == 0);

  OutputFile file({"capture.replay"});
  Capture capture(game, spec(), file, FlushPolicy::live, {.rollback_window = 8});
  const Snapshot first = take_snapshot(capture.run().simulation());
  capture.step(pack(Rules::Input{1}));
  capture.roll_back(0, first);
  capture.flush();
  capture.finish();
}

void check_ring() {
  const std::unique_ptr<Simulation> run = game.start(spec());
  RingCapture capture(
      game, spec(), *run,
      RingOptions{.ticks = 4, .bytes = 1 << 20, .first_tick = 0, .detect_rewinds = true});
  RingRecorder& ring = capture;
  CHECK(capture.step({}) && capture.restore(0) && ring.tick() == 0 && ring.oldest_tick() == 0U);
  run->step({});
  CHECK(capture.record({}) && !ring.roll_back(9));
  const RingStatus status = ring.status();
  CHECK(status.error() == RingError::bad_rollback && status.tick() < 10);
  CHECK(!std::string(status.message()).empty());
  ring.clear_status();
  RingSave saved = ring.save_to_memory();
  CHECK(saved.wait().ok() && saved.is_done() && !saved.bytes().empty());
  CHECK(ring.save({"ring.replay", true}).wait().ok() && ring.status().ok());
  for (const RingError other :
       {RingError::not_a_number, RingError::tick_too_large, RingError::out_of_memory,
        RingError::game_error, RingError::state_changed, RingError::write_failed,
        RingError::save_refused}) {
    CHECK(other != status.error());
  }
}

void emit_tick(LockstepTrace* trace) {
  lockstep_begin_tick(trace, 0);
  lockstep_begin_input(trace);
  lockstep_bool(trace, "fire", true);
  lockstep_end(trace);
  lockstep_begin_object(trace, "world");
  lockstep_int(trace, "wind", -1);
  lockstep_uint(trace, "rng", 1);
  lockstep_double(trace, "time", 0.5);
  lockstep_hash(trace, "map", "ab", 2);
  lockstep_end(trace);
  lockstep_begin_list(trace, "units");
  lockstep_begin_entity(trace, 7);
  lockstep_float(trace, "x", 1.5F);
  lockstep_text(trace, "kind", "scout");
  lockstep_end(trace);
  lockstep_end(trace);
  lockstep_begin_event(trace, "hit");
  lockstep_end(trace);
  lockstep_counter(trace, "lost", 0);
  CHECK(lockstep_end_tick(trace));
}

void check_emitter() {
  LockstepTrace trace;
  CHECK(lockstep_open(&trace, "run.jsonl", "camp", 20));
  emit_tick(&trace);
  CHECK(lockstep_error(&trace) == nullptr && lockstep_close(&trace));

  CHECK(lockstep_open_ring(&trace, "camp", 20, 600, 1 << 20));
  emit_tick(&trace);
  std::uint64_t hash = 0;
  CHECK(lockstep_tick_hash(&trace, 0, &hash) && lockstep_dropped_ticks(&trace) == 0);
  LockstepCopy copy;
  CHECK(lockstep_copy_ring(&trace, 0, &copy) && lockstep_write_file(&copy, "ring.jsonl"));
  std::size_t size = 0;
  char* text = lockstep_write_memory(&copy, &size);
  CHECK(std::string_view(text, size).find("scout") < size && lockstep_copy_error(&copy) == nullptr);
  std::free(text);
  lockstep_free_copy(&copy);
  CHECK(lockstep_close(&trace));
}

Status check_all(const Invocation& invocation) {
  check_rules();
  check_captures();
  check_ring();
  check_emitter();
  invocation.report(Value{}, "checked\n");
  return Status::passed;
}

}  // namespace

int main(int argc, char** argv) {
  return run_command_line(
      FullGame{}, argc, argv,
      {{.name = "check-api", .summary = "Use every new name", .run = check_all}});
}
