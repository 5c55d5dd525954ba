// A tiny game: four bots race for a coin, which moves when one of them takes it.
// Usage: coins [SEED [TRACE]]    without TRACE, the trace goes to stdout

#include <lockstep/trace.h>

#ifndef SPEED
#define SPEED 0.3F  // metres a tick, along each axis
#endif

enum { rate = 20, last_tick = 30 * rate, bot_count = 4 };

typedef struct Point {
  float x, y;
} Point;

static uint32_t rng;
static Point bots[bot_count], coin;
static int coins_taken;
static LockstepTrace trace;

static float random_place(void) {
  rng = rng * 1664525U + 1013904223U;
  return (float)(rng >> 24) / 8;
}

static void scatter(Point* point) {
  point->x = random_place();
  point->y = random_place();
}

static float approach(float from, float to) {
  return to > from + SPEED ? from + SPEED : to < from - SPEED ? from - SPEED : to;
}

static void step(void) {
  for (unsigned id = 0; id < bot_count; ++id) {
    bots[id].x = approach(bots[id].x, coin.x);
    bots[id].y = approach(bots[id].y, coin.y);
    if (bots[id].x == coin.x && bots[id].y == coin.y) {
      ++coins_taken;
      scatter(&coin);
      scatter(&bots[id]);
      lockstep_begin_event(&trace, "coin_taken");
      lockstep_uint(&trace, "subject", id);
      lockstep_end(&trace);
    }
  }
}

static void write_point(Point point) {
  lockstep_float(&trace, "x", point.x);
  lockstep_float(&trace, "y", point.y);
}

static void write_tick(int tick) {
  lockstep_begin_tick(&trace, tick);
  lockstep_uint(&trace, "rng", rng);
  lockstep_begin_object(&trace, "coin");
  write_point(coin);
  lockstep_end(&trace);
  lockstep_begin_list(&trace, "bots");
  for (unsigned id = 0; id < bot_count; ++id) {
    lockstep_begin_entity(&trace, id);
    write_point(bots[id]);
    lockstep_end(&trace);
  }
  lockstep_end(&trace);
  lockstep_counter(&trace, "coins_taken", coins_taken);
  lockstep_end_tick(&trace);
}

int main(int argc, char** argv) {
  rng = argc > 1 ? (uint32_t)strtoull(argv[1], NULL, 10) : 1;
  scatter(&coin);
  for (unsigned id = 0; id < bot_count; ++id) {
    scatter(&bots[id]);
  }
  lockstep_open(&trace, argc > 2 ? argv[2] : NULL, "coins", rate);
  write_tick(0);
  for (int tick = 1; tick <= last_tick; ++tick) {
    step();
    write_tick(tick);
  }
  return lockstep_close(&trace) ? 0 : 1;
}
