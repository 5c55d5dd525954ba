// A program that writes a trace, with a fault by name: drifter FAULT ROLLBACK.

#include <lockstep/trace.h>
#include <math.h>
#include <time.h>

typedef struct World {
  uint32_t random;
  double x;
} World;

static const char* fault = "";
static int forgotten = 0;

static bool has(const char* name) { return strcmp(fault, name) == 0; }

static uint32_t draw(World* world) { return world->random = world->random * 1664525 + 1013904223; }

static int by_tens(const void* a, const void* b) {
  return *(const int*)a / 10 - *(const int*)b / 10;
}

static double order_of_blocks(void) {
  void* blocks[8];
  int rises = 0;
  for (int each = 0; each < 8; ++each) {
    blocks[each] = malloc(24);  // NOLINT(clang-analyzer-unix.Malloc): freed ones would come back
    rises += each > 0 && (uintptr_t)blocks[each] > (uintptr_t)blocks[each - 1];
  }
  return rises;
}

static double noise(World* world) {
  int pair[] = {11, 12};
  volatile unsigned char* block = malloc(2000);
  const double unwritten = block[1000];  // NOLINT(clang-analyzer-core.uninitialized.Assign)
  const double address = (double)((uintptr_t)block % 1000003);
  free((void*)block);
  qsort(pair, 2, sizeof *pair, by_tens);
  if (has("draw")) {
    for (time_t left = time(NULL) % 500; left > 0; --left) {
      draw(world);
    }
  }
  return has("uninitialised") ? unwritten
         : has("address")     ? address
         : has("order")       ? order_of_blocks()
         : has("sine")        ? sin(world->x)
         : has("qsort")       ? pair[0]
         : has("forgotten")   ? ++forgotten
                              : 0;
}

static void step(World* world, int tick, LockstepTrace* trace) {
  world->x = tick >= 20 ? noise(world) : 1.0 / (1 + draw(world) % 9);
  lockstep_begin_tick(trace, tick);
  lockstep_uint(trace, "random", world->random);
  lockstep_double(trace, "x", world->x);
  lockstep_end_tick(trace);
}

int main(int argc, char** argv) {
  fault = argc > 1 ? argv[1] : "";
  const int rollback = argc > 2 && !has("deaf") ? (int)strtol(argv[2], NULL, 10) : 0;
  LockstepTrace trace;
  lockstep_open(&trace, NULL, "drifter", 60);
  World world = {123456789, 0};
  for (int tick = 0; tick < 40; ++tick) {
    World ahead = world;
    for (int more = 0; more < rollback; ++more) {
      step(&ahead, tick + more, &trace);
    }
    step(&world, tick, &trace);
  }
  return lockstep_close(&trace) ? 0 : 1;
}
