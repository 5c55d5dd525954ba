// The calls of drive.c that only a ring has. Answers go to stdout, a line each.

#include <inttypes.h>
#include <lockstep/trace.h>

static void say(const char* answer) { puts(answer ? answer : "ok"); }

/// `name` is the game's for "ring", and for "write" it may replace `path`.
bool call_ring(LockstepTrace* trace, const char* call, const char* name, int64_t number,
               const char* path) {
  static size_t bytes = 1 << 20;
  static LockstepCopy copy;
  uint64_t hash = 0;
  if (strcmp(call, "ring_bytes") == 0) {
    bytes = (size_t)number;
  } else if (strcmp(call, "ring") == 0) {
    lockstep_open_ring(trace, name, 20, (size_t)number, bytes);
  } else if (strcmp(call, "tick_hash") == 0) {
    const bool is_known = lockstep_tick_hash(trace, number, &hash);
    printf(is_known ? "%016" PRIx64 "\n" : "unknown %" PRIu64 "\n", hash);
  } else if (strcmp(call, "dropped") == 0) {
    printf("%" PRIu64 "\n", lockstep_dropped_ticks(trace));
  } else if (strcmp(call, "error") == 0) {
    say(lockstep_error(trace));
  } else if (strcmp(call, "copy") == 0) {
    lockstep_free_copy(&copy);
    lockstep_copy_ring(trace, number, &copy);
  } else if (strcmp(call, "write") == 0) {
    say(lockstep_write_file(&copy, name ? name : path) ? NULL : lockstep_copy_error(&copy));
  } else if (strcmp(call, "write_memory") == 0) {
    size_t size = 0;
    char* text = lockstep_write_memory(&copy, &size);
    fputs(text && strlen(text) == size ? text : "no text\n", stdout);
    free(text);
  } else {
    return false;
  }
  return true;
}
