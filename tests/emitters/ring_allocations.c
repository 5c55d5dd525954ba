// Prints how many allocations a ring makes: to open, for many ticks of every call, and for a copy.
// It replaces glibc's allocator, so it counts those inside the C library too.

#include <lockstep/trace.h>

// NOLINTBEGIN(readability-*)
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);

static volatile int allocations;

void* malloc(size_t size) { return ++allocations, __libc_malloc(size); }
void* calloc(size_t count, size_t size) { return ++allocations, __libc_calloc(count, size); }
void* realloc(void* block, size_t size) { return ++allocations, __libc_realloc(block, size); }
// NOLINTEND(readability-*)

static int take_count(void) {
  const int count = allocations;
  allocations = 0;
  return count;
}

/// Ticks keep growing and use new names, until some no longer fit.
static void emit_tick(LockstepTrace* trace, int tick) {
  char name[32];
  snprintf(name, sizeof name, "name_%d", tick);
  lockstep_begin_event(trace, name);
  lockstep_end(trace);
  lockstep_begin_tick(trace, tick);
  lockstep_begin_input(trace);
  lockstep_bool(trace, name, true);
  lockstep_end(trace);
  lockstep_begin_list(trace, "units");
  for (int id = 0; id < tick % 100 * tick / 1000; ++id) {
    lockstep_begin_entity(trace, (uint64_t)id);
    lockstep_float(trace, "x", (float)id);
    lockstep_double(trace, "y", tick);
    lockstep_int(trace, name, id);
    lockstep_text(trace, "mode", name);
    lockstep_hash(trace, "block", name, 4);
    lockstep_end(trace);
  }
  lockstep_end(trace);
  lockstep_counter(trace, name, tick);
  lockstep_end_tick(trace);
}

int main(void) {
  static LockstepTrace trace;
  static LockstepCopy copy;
  enum { last_tick = 5000 };
  take_count();
  lockstep_open_ring(&trace, "test", 20, 50, 100000);
  const int to_open = take_count();
  int hashes = 0;
  for (int tick = 3; tick <= last_tick; ++tick) {
    for (int again = tick % 4; again >= 0; --again) {
      emit_tick(&trace, tick - again);
    }
    uint64_t hash = 0;
    hashes += lockstep_tick_hash(&trace, tick, &hash) ? 1 : 0;
  }
  const int for_ticks = take_count();
  const bool is_copied = lockstep_copy_ring(&trace, last_tick, &copy);
  const int to_copy = take_count();
  printf("{\"open\": %d, \"ticks\": %d, \"copy\": %d, \"hashes\": %d, \"dropped\": %d}\n", to_open,
         for_ticks, to_copy, hashes, (int)lockstep_dropped_ticks(&trace));
  lockstep_free_copy(&copy);
  return lockstep_close(&trace) && is_copied ? 0 : 1;
}
