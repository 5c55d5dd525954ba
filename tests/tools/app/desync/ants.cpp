// A game with a switch for each kind of desync, and for each kind of write that `blame` must find.

#include <lockstep/command_line.h>
#include <lockstep/game.h>
#include <lockstep/std_random.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <deque>
#include <queue>
#include <thread>
#include <unordered_set>

namespace {

using namespace lockstep;

LOCKSTEP_ENUM(Fault, none, uninitialised, stack_garbage, pointer_order, pointer_hash, global,
              global_draw, clock, undeclared, stale_cache, draw_in_observe, draw_in_script,
              write_in_observe, sine, sort_ties, heap_ties, hash_order, wrong_value, moved,
              one_sided, stray_draw, stray_roll, wrong_order, chain, extra_ant, in_map, crash,
              late_crash, in_text, in_flags, in_queue, merged_draw, exception, wrong_view)

struct Ant {
  std::uint32_t id = 0;
  float x = 0.0F;
  std::int32_t load = 0;
  LOCKSTEP_FIELDS(id, x, load)
};

struct Order {
  std::uint32_t id = 0;
  float step = 0.0F;
  LOCKSTEP_FIELDS(id, step)
};

struct Colony {
  std::vector<Ant> ants;
  std::unordered_map<std::int32_t, std::int32_t> food{{1, 0}, {2, 0}, {3, 0}};
  mutable Random random;
  std::mt19937 dice;
  std::string diary = std::string(100, '.');
  std::vector<bool> trail = std::vector<bool>(200);
  std::deque<std::uint32_t> queue{1, 2, 3};
  std::uint32_t next_id = 1;
  std::uint32_t tick = 0;
  mutable std::int32_t score = 0;

  std::vector<Order> orders;
  std::vector<std::uint32_t> cache;
  std::int32_t hidden = 0;
  Fault fault = Fault::none;
  std::uint32_t fault_tick = 0;

  [[nodiscard]] bool has(Fault wanted) const { return fault == wanted && tick + 1 >= fault_tick; }
};

[[gnu::noinline]] void wander(Colony& colony) {
  colony.random.next();  // the stray draw
}

[[gnu::noinline]] void gamble(Colony& colony) {
  colony.dice();  // the stray roll
}

[[gnu::noinline]] void plan(Colony& colony) {
  colony.orders.clear();
  colony.orders.resize(colony.ants.size());
  for (std::size_t index = 0; index < colony.ants.size(); ++index) {
    if (index == 2 && colony.has(Fault::stray_draw)) {
      wander(colony);
    }
    if (index == 2 && colony.has(Fault::stray_roll)) {
      gamble(colony);
    }
    const float drawn = colony.random.uniform() + static_cast<float>(colony.dice() % 8);
    colony.orders[index].id = colony.ants[index].id;
    colony.orders[index].step = index == 3 && colony.has(Fault::wrong_order) ? 9.5F : drawn;
  }
}

[[gnu::noinline]] void walk(Ant& ant, float step) {
  ant.x += step;  // the wrong value
}

[[gnu::noinline]] void feed(Ant& ant, std::int32_t amount) {
  ant.load += amount;  // the write between two moves
}

[[gnu::noinline]] void heal(Ant& ant) {
  ant.load += 1000;  // the write of one side
}

[[gnu::noinline]] void hatch(Colony& colony) { colony.ants.push_back({colony.next_id++}); }

[[gnu::noinline]] void reward(Colony& colony) {
  colony.score += 7;  // the cause
}

[[gnu::noinline]] void store(Colony& colony, std::int32_t amount) {
  colony.food[2] += amount;  // the entry of a map
}

/// Every ant moves in memory before and after the middle one is fed.
[[gnu::noinline]] void breed(Colony& colony) {
  std::vector<Ant>& ants = colony.ants;
  ants.shrink_to_fit();
  hatch(colony);
  std::ranges::reverse(ants);
  feed(ants[ants.size() / 2], colony.has(Fault::moved) ? 2 : 1);
  std::ranges::sort(ants, {}, &Ant::id);
  ants.erase(ants.begin());
  ants.shrink_to_fit();
  if (colony.has(Fault::extra_ant)) {
    hatch(colony);
  }
}

/// Each faulty write is followed by an innocent one to the same container.
[[gnu::noinline]] void remember(Colony& colony) {
  if (colony.has(Fault::in_text)) {
    colony.diary[80] = '!';  // the letter
  }
  if (colony.has(Fault::in_flags)) {
    colony.trail[130] = true;  // the flag
  }
  if (colony.has(Fault::in_queue)) {
    colony.queue[1] += 100;  // the item that shifts
  }
  colony.diary += '.';
  colony.trail.push_back(false);
  colony.queue.push_back(colony.tick);
  colony.queue.pop_front();
  Random merged = colony.random;
  for (int left = colony.has(Fault::merged_draw) ? 2 : 3; left > 0; --left) {
    merged.next();
  }
  colony.random = merged;
}

[[gnu::noinline]] void tally(Colony& colony) {
  if (colony.has(Fault::one_sided) || colony.has(Fault::late_crash)) {
    heal(colony.ants[4]);
  }
  if (colony.has(Fault::chain)) {
    reward(colony);
  }
  for (Ant& ant : colony.ants) {
    ant.load += 1 + colony.score % 5;
  }
  store(colony, 1);
  store(colony, colony.has(Fault::in_map) ? 5 : 1);
}

[[gnu::noinline]] void leave_an_address() {
  std::array<const void* volatile, 16> slots;
  for (auto& slot : slots) {
    slot = &slots;
  }
}

#pragma GCC diagnostic ignored "-Wuninitialized"
[[gnu::noinline]] std::uint64_t read_unwritten_local() {
  std::array<volatile std::uint64_t, 16> slots;
  return slots[8] >> 12U;  // NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult)
}

/// Returns a number that depends on the order in which `items` come.
template <class Items, class IdOf>
std::uint64_t order_of(const Items& items, IdOf id_of) {
  std::uint64_t mixed = 0;
  for (const auto& item : items) {
    mixed = mixed * 31 + id_of(item);
  }
  return mixed;
}

std::uint64_t order_noise(const Colony& colony) {
  const auto by_third = [](const Ant& a, const Ant& b) { return a.id / 3 < b.id / 3; };
  const auto by_id = [](const Ant& a, const Ant& b) { return a.id < b.id; };
  std::vector<Ant> ants = colony.ants;
  std::sort(ants.begin(), ants.end(), colony.has(Fault::sort_ties) ? +by_third : +by_id);
  std::priority_queue heap(colony.has(Fault::heap_ties) ? +by_third : +by_id, std::vector<Ant>());
  std::map<std::unique_ptr<int>, std::uint32_t> by_address;
  std::unordered_set<std::uint32_t> ids;
  for (const Ant& ant : ants) {
    heap.push(ant);
    by_address.emplace(std::make_unique<int>(), ant.id);
    ids.insert(ant.id);
  }
  const auto second = [](const auto& entry) { return entry.second; };
  return order_of(ants, [](const Ant& ant) { return ant.id; }) + heap.top().id +
         (colony.has(Fault::pointer_order) ? order_of(by_address, second) : 0) +
         (colony.has(Fault::pointer_hash) ? std::hash<const void*>()(ants.data()) % 1021 : 0) +
         (colony.has(Fault::hash_order) ? order_of(ids, std::identity()) : ids.size());
}

std::uint64_t noise(Colony& colony) {
  static std::uint64_t calls = 0;
  if (colony.cache.empty() || !colony.has(Fault::stale_cache) || colony.tick % 4 == 0) {
    colony.cache = {colony.tick / 4};
  }
  if (colony.has(Fault::global_draw) && ++calls == 1) {
    wander(colony);
  }
  switch (colony.has(colony.fault) ? colony.fault : Fault::none) {
    case Fault::uninitialised: {
      const std::unique_ptr<volatile std::uint8_t[]> bytes(new std::uint8_t[64]);
      return bytes[40];
    }
    case Fault::stack_garbage: leave_an_address(); return read_unwritten_local();
    case Fault::global: return ++calls;
    case Fault::clock:
      return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
    case Fault::undeclared: return ++colony.hidden;
    case Fault::sine: return std::bit_cast<std::uint32_t>(std::sin(colony.ants[0].x));
    case Fault::crash:
    case Fault::late_crash: return std::raise(SIGSEGV);
    case Fault::exception: return colony.ants.at(colony.tick).id;
    // Exact results are the same in every library.
    default:
      return colony.cache[0] + order_noise(colony) +
             std::bit_cast<std::uint64_t>(std::pow(2.0, colony.tick % 8) + std::sqrt(colony.tick));
  }
}

struct Ants {
  static constexpr std::string_view name = "ants";
  using Input = std::int32_t;

  struct Setup {
    Fault fault = Fault::none;
    std::uint32_t at = 30;
    bool has_thread = false;
    LOCKSTEP_FIELDS(fault, at, has_thread)
  };

  /// Lets the two sides of a comparison differ.
  struct Tuning {
    Tunable<bool> faulty{true};
    LOCKSTEP_FIELDS(faulty)
  };

  static Colony start(const Setup& setup, const Tuning& tuning, std::uint64_t seed) {
    if (setup.has_thread) {
      std::thread(pause).detach();
    }
    Colony colony{.random = Random::stream(seed, "ants"),
                  .dice = std::mt19937(seed),
                  .fault = tuning.faulty ? setup.fault : Fault::none,
                  .fault_tick = setup.at};
    if (colony.fault == Fault::crash && setup.at == 0) {
      std::raise(SIGSEGV);
    }
    while (colony.ants.size() < 9) {
      hatch(colony);
    }
    return colony;
  }

  static void advance(Colony& colony, const Input& input, const ProfileCallback& mark) {
    plan(colony);
    mark("plan");
    for (std::size_t index = 0; index < colony.ants.size(); ++index) {
      walk(colony.ants[index], 0.25F);
      walk(colony.ants[index], colony.orders[index].step +
                                   (index == 5 && colony.has(Fault::wrong_value) ? 1.0F : 0.0F));
    }
    mark("move");
    breed(colony);
    mark("breed");
    tally(colony);
    mark("tally");
    remember(colony);
    mark("remember");
    colony.score += input + static_cast<std::int32_t>(noise(colony) % 1009);
    mark("noise");
    ++colony.tick;
  }

  static Input play(const Colony& colony) {
    if (colony.has(Fault::draw_in_script)) {
      colony.random.next();
    }
    return static_cast<Input>(colony.tick % 3);
  }

  static void declare_state(Colony& colony, Sections& sections) {
    sections.add("ants", colony.ants);
    sections.add("food", colony.food);
    sections.add("random", colony.random);
    sections.add("dice", colony.dice);
    sections.add("diary", colony.diary);
    sections.add("trail", colony.trail);
    sections.add("queue", colony.queue);
    sections.add("next_id", colony.next_id);
    sections.add("tick", colony.tick);
    sections.add("score", colony.score);
    sections.add_transient("orders", colony.orders);
  }

  static void observe(const Colony& colony, Observation& seen) {
    if (colony.has(Fault::draw_in_observe)) {
      colony.random.next();
    }
    colony.score += colony.has(Fault::write_in_observe) ? 1 : 0;
    const bool is_wrong = colony.fault == Fault::wrong_view && colony.tick >= colony.fault_tick;
    seen.counters = {{"x", {}, colony.ants[0].x + (is_wrong ? 1.0 : 0.0)}};
  }
};

}  // namespace

int main(int argc, char** argv) { return run_command_line(GameOf<Ants>{}, argc, argv); }
