// The library that `check` preloads into a game, to make one machine behave like another.
//
//   LOCKSTEP_NUDGE           "*", or one function of libm: its results are off by their last bit
//   LOCKSTEP_SHUFFLE_HEAP    if not empty, free blocks are strewn about before the game starts
//   LOCKSTEP_PRELOAD_NOTES   a file that gets an empty line, and a line for each function nudged

#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is only read

static const char* variable(const char* name) {
  const char* value = getenv(name);
  return value ? value : "";
}

static void note(const char* line) {
  const int saved_errno = errno;
  const int file = open(variable("LOCKSTEP_PRELOAD_NOTES"), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file >= 0) {
    char text[32];  // not on the heap, which would move the game's blocks
    (void)!write(file, text, (size_t)snprintf(text, sizeof text, "%s\n", line));
    close(file);
  }
  errno = saved_errno;
}

// NOLINTEND(concurrency-mt-unsafe)

/// Frees blocks of many sizes in a random order, between others that stay.
static void shuffle_heap(void) {
  enum { count = 1 << 16 };
  static void* blocks[count];
  uint64_t random = 1;
  for (int step = 0; step < 2 * count; ++step) {
    random = random * 6364136223846793005U + 1442695040888963407U;
    const size_t drawn = (size_t)(random >> 40U);
    if (step < count) {
      blocks[step] = malloc(1 + drawn % (step % 8 == 0 ? 2048 : 256));
    } else {
      free(blocks[drawn % count]);
      blocks[drawn % count] = NULL;
    }
  }
}

__attribute__((constructor)) static void start(void) {
  note("");
  if (*variable("LOCKSTEP_SHUFFLE_HEAP")) {
    shuffle_heap();
  }
}

typedef struct Wrapped {
  const char* name;
  void* real;
  bool is_nudged;
  bool is_noted;
} Wrapped;

static void* real_of(Wrapped* function) {
  if (!__atomic_load_n(&function->real, __ATOMIC_ACQUIRE)) {
    const char* wanted = variable("LOCKSTEP_NUDGE");
    function->is_nudged = strcmp(wanted, "*") == 0 || strcmp(wanted, function->name) == 0;
    __atomic_store_n(&function->real, dlsym(RTLD_NEXT, function->name), __ATOMIC_RELEASE);
  }
  return function->real;
}

/// Flips the last bit of a result, whose low bytes come first. Every library gets an exact result
/// right, so one with few digits stays: 0, 1, pow(2, 8), an infinity. So does a whole number.
static void nudge(Wrapped* function, void* result, long double value) {
  uint8_t* bytes = result;
  const bool is_whole = value > -1e18L && value < 1e18L && value == (long double)(int64_t)value;
  if (function->is_nudged && (bytes[0] != 0 || (bytes[1] & 0x0FU) != 0) && !is_whole) {
    bytes[0] ^= 1U;
    if (!__atomic_exchange_n(&function->is_noted, true, __ATOMIC_RELAXED)) {
      note(function->name);
    }
  }
}

// Those that IEEE 754 defines exactly, such as sqrt, fmod and floor, are left alone.
#define WRAP(Real, name, parameters, arguments)                      \
  Real name parameters {                                             \
    static Wrapped function = {#name, NULL, false, false};           \
    Real result = ((Real(*) parameters)real_of(&function))arguments; \
    nudge(&function, &result, result);                               \
    return result;                                                   \
  }
#define WRAP_1(Real, name) WRAP(Real, name, (Real x), (x))
#define WRAP_2(Real, name) WRAP(Real, name, (Real x, Real y), (x, y))
#define WRAP_SINCOS(Real, name)                                          \
  void name(Real x, Real* sine, Real* cosine) {                          \
    static Wrapped function = {#name, NULL, false, false};               \
    ((void (*)(Real, Real*, Real*))real_of(&function))(x, sine, cosine); \
    nudge(&function, sine, *sine);                                       \
    nudge(&function, cosine, *cosine);                                   \
  }
#define EACH_TYPE(wrap, name) wrap(float, name##f) wrap(double, name) wrap(long double, name##l)

// clang-format off
EACH_TYPE(WRAP_1, sin)   EACH_TYPE(WRAP_1, cos)   EACH_TYPE(WRAP_1, tan)
EACH_TYPE(WRAP_1, asin)  EACH_TYPE(WRAP_1, acos)  EACH_TYPE(WRAP_1, atan)
EACH_TYPE(WRAP_1, sinh)  EACH_TYPE(WRAP_1, cosh)  EACH_TYPE(WRAP_1, tanh)
EACH_TYPE(WRAP_1, asinh) EACH_TYPE(WRAP_1, acosh) EACH_TYPE(WRAP_1, atanh)
EACH_TYPE(WRAP_1, exp)   EACH_TYPE(WRAP_1, exp2)  EACH_TYPE(WRAP_1, exp10)
EACH_TYPE(WRAP_1, log)   EACH_TYPE(WRAP_1, log2)  EACH_TYPE(WRAP_1, log10)
EACH_TYPE(WRAP_1, expm1) EACH_TYPE(WRAP_1, log1p) EACH_TYPE(WRAP_1, cbrt)
EACH_TYPE(WRAP_1, erf)   EACH_TYPE(WRAP_1, erfc)  EACH_TYPE(WRAP_1, tgamma)
EACH_TYPE(WRAP_2, atan2) EACH_TYPE(WRAP_2, pow)   EACH_TYPE(WRAP_2, hypot)
EACH_TYPE(WRAP_1, lgamma) EACH_TYPE(WRAP_SINCOS, sincos)
