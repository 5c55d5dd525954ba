// Writes a Lockstep trace: one line of JSON for each tick of a game. This file is the whole
// library, for C99 and C++, so copying it into a project is enough.
//
//   LockstepTrace trace;
//   lockstep_open(&trace, "run.jsonl", "skirmish", 20);
//   ...
//   lockstep_begin_tick(&trace, tick);
//   lockstep_begin_list(&trace, "units");
//   lockstep_begin_entity(&trace, unit.id);
//   lockstep_float(&trace, "x", unit.x);
//   lockstep_end(&trace);
//   lockstep_end(&trace);
//   lockstep_end_tick(&trace);
//   ...
//   return lockstep_close(&trace) ? 0 : 1;
//
// The first misuse or failed write is printed to stderr and stops the trace: later calls do
// nothing. So do calls on a null, zeroed or closed trace. One thread at a time may use a trace.
//
// After `lockstep_open_ring`, the same calls keep the last ticks in memory instead, as a black box
// for a shipped game. They then format nothing, allocate nothing and write nothing.
//
//   lockstep_open_ring(&trace, "skirmish", 20, 600, 8 << 20);
//   ...
//   lockstep_tick_hash(&trace, confirmed_tick, &hash);    to send to the peers
//   ...
//   lockstep_copy_ring(&trace, confirmed_tick, &copy);    when theirs differs
//   lockstep_write_file(&copy, "desync.jsonl");           on any thread
//   lockstep_free_copy(&copy);

#ifndef LOCKSTEP_TRACE_H
#define LOCKSTEP_TRACE_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

// C99 has no `using`, no `nullptr` and no `private`.
// NOLINTBEGIN(modernize-*, concurrency-mt-unsafe, readability-identifier-naming)

enum { lockstep_max_depth = 64, lockstep_max_ring_counters = 256 };

typedef struct LockstepBuffer {
  char* bytes;
  size_t size;
  size_t capacity;
} LockstepBuffer;

/// A tick, object, list or event that has begun and not ended.
typedef struct LockstepScope {
  bool is_list;
  bool in_event;
  size_t first_name;  ///< the offset in `names` of its own fields
  // The rest is for a ring's hash.
  bool has_id;
  uint64_t key;        ///< the hash of its name, or 0 if it has none
  uint64_t outer_sum;  ///< the sum of the scope around it, so far
  uint64_t positions;  ///< how many of its items have no id
} LockstepScope;

/// A tick in a ring. Its records are from `start` to `end`, counted in all bytes ever stored.
typedef struct LockstepRingTick {
  int64_t tick;
  uint64_t hash;
  uint64_t start;
  uint64_t end;
} LockstepRingTick;

typedef struct LockstepRingCounter {
  uint64_t key;
  uint64_t term;
} LockstepRingCounter;

/// What a ring can take next. Anything else is a misuse.
typedef enum LockstepExpected {
  lockstep_expect_nothing_,
  lockstep_expect_named_,
  lockstep_expect_unnamed_
} LockstepExpected;

typedef struct LockstepRing {
  LockstepExpected expected;
  LockstepBuffer open;  ///< the records of the tick so far; it never grows
  bool overflowed;      ///< whether they have not fitted
  uint64_t sum;         ///< of the hashes of the innermost scope's values
  uint64_t event_sum;
  uint64_t event_positions;
  LockstepRingCounter* counters;
  size_t counter_count;

  char* bytes;  ///< the records of the ticks that have ended, wrapping at `capacity`
  size_t capacity;
  uint64_t intact_from;     ///< earlier bytes have been overwritten
  LockstepRingTick* ticks;  ///< rising from `first_tick`, wrapping at `max_ticks`
  size_t max_ticks;
  size_t first_tick;
  size_t tick_count;
  uint64_t dropped_ticks;
  char* game;
  double rate;
} LockstepRing;

/// All members are private. An open trace has one of `file`, `memory` and `ring.bytes`.
typedef struct LockstepTrace {
  FILE* file;
  LockstepBuffer* memory;
  LockstepRing ring;
  LockstepBuffer line;      ///< the tick so far
  LockstepBuffer events;    ///< joined to the line when the tick ends
  LockstepBuffer counters;  ///< the same; each is `"name":value` and a newline
  LockstepBuffer names;     ///< 64-bit hashes of the field names of every open scope
  LockstepScope scopes[lockstep_max_depth];
  int depth;
  bool in_tick;
  bool has_tick;
  int64_t tick;  ///< the last that began
  char error[256];
} LockstepTrace;

/// The ticks of a copy that were too large for the ring.
typedef struct LockstepDropped {
  int64_t ticks;
  int64_t first;
  int64_t last;
} LockstepDropped;

/// Ticks copied from a ring. It shares nothing with the ring. All members are private.
typedef struct LockstepCopy {
  char* bytes;  ///< the game's name, and then the records
  size_t size;
  double rate;
  LockstepDropped dropped;
  char error[256];
} LockstepCopy;

/// Starts a trace in the file `path`, which it replaces, or on stdout if `path` is null or "-".
/// `rate` is in ticks a second. Returns false on failure. Call `lockstep_close` in either case.
static inline bool lockstep_open(LockstepTrace* trace, const char* path, const char* game,
                                 double rate);
/// Releases the trace. Returns false if anything has failed since `lockstep_open`.
static inline bool lockstep_close(LockstepTrace* trace);
/// Returns the first failure, or null. It is still there after `lockstep_close`.
static inline const char* lockstep_error(const LockstepTrace* trace);

static inline void lockstep_begin_tick(LockstepTrace* trace, int64_t tick);
/// Writes and flushes the tick's line, or stores the tick in the ring, where it replaces its
/// earlier self and all later ticks. Returns false if anything has failed so far.
static inline bool lockstep_end_tick(LockstepTrace* trace);

// A value has a name, except directly in a list, where `name` must be null.
static inline void lockstep_int(LockstepTrace* trace, const char* name, int64_t value);
static inline void lockstep_uint(LockstepTrace* trace, const char* name, uint64_t value);
static inline void lockstep_float(LockstepTrace* trace, const char* name, float value);
static inline void lockstep_double(LockstepTrace* trace, const char* name, double value);
static inline void lockstep_bool(LockstepTrace* trace, const char* name, bool value);
/// `text` is UTF-8 or null. A byte that is not valid UTF-8 is read as Latin-1.
static inline void lockstep_text(LockstepTrace* trace, const char* name, const char* text);
/// Writes the 64-bit FNV-1a hash of a block, which must hold no padding and no pointers.
static inline void lockstep_hash(LockstepTrace* trace, const char* name, const void* bytes,
                                 size_t size);

// Each of these five is closed by `lockstep_end`.
static inline void lockstep_begin_object(LockstepTrace* trace, const char* name);
static inline void lockstep_begin_list(LockstepTrace* trace, const char* name);
/// Begins an object with the field `id`, in a list.
static inline void lockstep_begin_entity(LockstepTrace* trace, uint64_t id);
/// Begins the object that holds the tick's input, directly in the tick.
static inline void lockstep_begin_input(LockstepTrace* trace);
/// Begins an event, anywhere but in another. Between ticks, it belongs to the next one.
static inline void lockstep_begin_event(LockstepTrace* trace, const char* type);
static inline void lockstep_end(LockstepTrace* trace);

/// Sets a counter's total, anywhere. Between ticks, it belongs to the next one.
static inline void lockstep_counter(LockstepTrace* trace, const char* name, double total);

/// Starts a trace that keeps its last `ticks` ticks in memory, or as many as fit in `bytes`. All is
/// allocated here. A tick that needs over a quarter of `bytes` is dropped, but for its hash.
/// Failures are not printed; see `lockstep_error`. Call `lockstep_close` whatever it returns.
static inline bool lockstep_open_ring(LockstepTrace* trace, const char* game, double rate,
                                      size_t ticks, size_t bytes);
/// Gives the hash of a tick's state, events and counters, which is the same on every platform.
/// Returns false unless the tick is among the ring's last `ticks`.
static inline bool lockstep_tick_hash(const LockstepTrace* trace, int64_t tick, uint64_t* hash);
/// Returns how many times a tick was too large for the ring.
static inline uint64_t lockstep_dropped_ticks(const LockstepTrace* trace);
/// Copies the ring's ticks up to `last_tick`, with one allocation and no formatting. Give the last
/// tick whose inputs are confirmed: predictions differ between healthy peers. Returns false if
/// there is no such tick or no memory. Call `lockstep_free_copy` in either case.
static inline bool lockstep_copy_ring(const LockstepTrace* trace, int64_t last_tick,
                                      LockstepCopy* copy);

// These take a copy on any thread. A failed write is printed to stderr, and may be tried again.

/// Writes a copy as a trace, whose heading counts the ticks that were too large. `path` is as for
/// `lockstep_open`. Returns false on failure.
static inline bool lockstep_write_file(LockstepCopy* copy, const char* path);
/// Returns the same bytes and a closing zero, for the caller to `free`, or null on failure. `size`,
/// unless it is null, receives their number without the zero.
static inline char* lockstep_write_memory(LockstepCopy* copy, size_t* size);
/// Returns why the copy or its last write failed, or null.
static inline const char* lockstep_copy_error(const LockstepCopy* copy);
static inline void lockstep_free_copy(LockstepCopy* copy);

// The rest is the implementation. Names that end in an underscore are private.

// A ring's calls are inlined, so that the compiler measures and hashes a literal name. The code
// that formats JSON is not, so that each call stays small.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define LOCKSTEP_INLINE_ static inline __attribute__((always_inline))
#define LOCKSTEP_NOINLINE_ static __attribute__((noinline, unused))
#else
#define LOCKSTEP_INLINE_ static inline
#define LOCKSTEP_NOINLINE_ static inline
#endif

/// The calls, as a ring stores them. Their numbers are part of a tick's hash.
typedef enum LockstepTag {
  lockstep_tag_int_ = 1,
  lockstep_tag_uint_,
  lockstep_tag_float_,
  lockstep_tag_double_,
  lockstep_tag_bool_,
  lockstep_tag_hash_,
  lockstep_tag_null_,
  lockstep_tag_text_,
  lockstep_tag_object_,
  lockstep_tag_list_,
  lockstep_tag_event_,
  lockstep_tag_end_,
  lockstep_tag_counter_,
  lockstep_tag_tick_,
  lockstep_tag_end_tick_
} LockstepTag;

// ---- Output and failure

static inline void lockstep_put_bytes_(LockstepTrace* trace, LockstepBuffer* out, const void* bytes,
                                       size_t size);
static inline void lockstep_fail_(LockstepTrace* trace, const char* what, const char* detail);

/// Every line leaves through this function.
static inline bool lockstep_output_(LockstepTrace* trace, const char* line, size_t size) {
  if (trace->file) {
    return fwrite(line, 1, size, trace->file) == size && fflush(trace->file) == 0;
  }
  if (trace->memory) {
    lockstep_put_bytes_(trace, trace->memory, line, size);
  }
  return true;
}

static inline bool lockstep_is_open_(const LockstepTrace* trace) {
  return trace && (trace->file || trace->memory || trace->ring.bytes);
}

static inline bool lockstep_is_on_(const LockstepTrace* trace) {
  return lockstep_is_open_(trace) && !trace->error[0];
}

/// Fails, and ends the trace with a line that has no tick. Lockstep refuses such a line, so the
/// ticks before it cannot pass for a whole run.
LOCKSTEP_NOINLINE_ void lockstep_abort_(LockstepTrace* trace, const char* what,
                                        const char* detail) {
  static const char line[] = "{\"error\":\"the trace stopped early; see the game's stderr\"}\n";
  if (lockstep_is_on_(trace)) {
    lockstep_fail_(trace, what, detail);
    if (trace->file) {
      lockstep_output_(trace, line, sizeof line - 1);
    }
  }
}

static inline void lockstep_put_bytes_(LockstepTrace* trace, LockstepBuffer* out, const void* bytes,
                                       size_t size) {
  if (size == 0 || trace->error[0]) {
    return;
  }
  if (size > out->capacity - out->size) {
    const size_t capacity = 2 * (out->size + size);
    char* grown = capacity > out->capacity ? (char*)realloc(out->bytes, capacity) : NULL;
    if (!grown) {
      lockstep_abort_(trace, "out of memory", "");
      return;
    }
    out->bytes = grown;
    out->capacity = capacity;
  }
  memcpy(out->bytes + out->size, bytes, size);
  out->size += size;
}

static inline void lockstep_put_(LockstepTrace* trace, LockstepBuffer* out, const char* text) {
  lockstep_put_bytes_(trace, out, text, strlen(text));
}

static inline void lockstep_finish_line_(LockstepTrace* trace) {
  lockstep_put_(trace, &trace->line, "}\n");
  if (!trace->error[0] && !lockstep_output_(trace, trace->line.bytes, trace->line.size)) {
    lockstep_fail_(trace, "cannot write: ", strerror(errno));
  }
  trace->line.size = 0;
}

// ---- Text

/// Returns the length of the UTF-8 sequence of two bytes or more at `at`, or 0 if there is none.
static inline size_t lockstep_sequence_length_(const unsigned char* at) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  if (at[0] < 0xC0 || at[0] > 0xF7) {
    return 0;
  }
  const size_t length = at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
  uint32_t code = at[0] & (0x7FU >> length);
  for (size_t each = 1; each < length; ++each) {
    if ((at[each] & 0xC0) != 0x80) {
      return 0;
    }
    code = code << 6 | (at[each] & 0x3FU);
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

/// Returns how many bytes at the start of `text` need no escape.
static inline size_t lockstep_plain_length_(const unsigned char* text) {
  for (size_t length = 0;;) {
    const unsigned char byte = text[length];
    const bool is_plain = byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\';
    const size_t step = is_plain ? 1 : lockstep_sequence_length_(text + length);
    if (step == 0) {
      return length;
    }
    length += step;
  }
}

static inline void lockstep_put_hex_(LockstepTrace* trace, LockstepBuffer* out, uint64_t value,
                                     int digits) {
  while (digits-- > 0) {
    lockstep_put_bytes_(trace, out, &"0123456789abcdef"[value >> (4 * digits) & 15], 1);
  }
}

static inline void lockstep_put_string_(LockstepTrace* trace, LockstepBuffer* out,
                                        const char* text) {
  lockstep_put_(trace, out, "\"");
  for (const unsigned char* at = (const unsigned char*)text; *at;) {
    const size_t plain = lockstep_plain_length_(at);
    if (plain > 0) {
      lockstep_put_bytes_(trace, out, at, plain);
      at += plain;
    } else if (*at == '"' || *at == '\\') {
      lockstep_put_(trace, out, *at++ == '"' ? "\\\"" : "\\\\");
    } else {
      lockstep_put_(trace, out, "\\u");
      lockstep_put_hex_(trace, out, *at++, 4);
    }
  }
  lockstep_put_(trace, out, "\"");
}

static inline uint64_t lockstep_fnv_(const void* bytes, size_t size) {
  uint64_t hash = UINT64_C(0xCBF29CE484222325);
  for (size_t each = 0; each < size; ++each) {
    hash = (hash ^ ((const unsigned char*)bytes)[each]) * UINT64_C(0x100000001B3);
  }
  return hash;
}

// ---- Numbers. Only integer arithmetic is used, so no locale, C library or compiler flag matters.

typedef struct LockstepDigits {
  char text[22];
  int first;  ///< the digits are at the end of `text`
} LockstepDigits;

static inline LockstepDigits lockstep_digits_(uint64_t value) {
  LockstepDigits digits = {{0}, 21};
  do {
    digits.text[--digits.first] = (char)('0' + value % 10);
    value /= 10;
  } while (value > 0);
  return digits;
}

static inline LockstepDigits lockstep_signed_digits_(int64_t value) {
  LockstepDigits digits = lockstep_digits_(value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
  if (value < 0) {
    digits.text[--digits.first] = '-';
  }
  return digits;
}

static inline void lockstep_fail_(LockstepTrace* trace, const char* what, const char* detail) {
  if (trace->error[0]) {
    return;
  }
  char when[40] = "";
  if (trace->has_tick) {
    const LockstepDigits digits = lockstep_signed_digits_(trace->tick);
    snprintf(when, sizeof when, "%stick %.21s: ", trace->in_tick ? "" : "after ",
             digits.text + digits.first);
  }
  snprintf(trace->error, sizeof trace->error, "%s%.100s%.110s", when, what, detail);
  trace->ring.expected = lockstep_expect_nothing_;
  if (!trace->ring.bytes) {
    fprintf(stderr, "lockstep trace: %s\n", trace->error);
  }
}

static inline void lockstep_put_digits_(LockstepTrace* trace, LockstepBuffer* out,
                                        LockstepDigits digits) {
  lockstep_put_(trace, out, digits.text + digits.first);
}

static const uint32_t lockstep_limb_ = 1000000000;

/// An integer in base 10^9, lowest limb first. The expansion of a double has up to 769 digits.
typedef struct LockstepBig {
  uint32_t limbs[88];
  int count;
} LockstepBig;

static inline void lockstep_push_limbs_(LockstepBig* big, uint64_t value) {
  for (; value > 0; value /= lockstep_limb_) {
    big->limbs[big->count++] = (uint32_t)(value % lockstep_limb_);
  }
}

/// Sets `big` to the digits of `mantissa` * 2^`exponent`, without the decimal point.
static inline void lockstep_expand_(LockstepBig* big, uint64_t mantissa, int exponent) {
  big->count = 0;
  lockstep_push_limbs_(big, mantissa);
  for (int left = abs(exponent); left > 0;) {
    uint64_t factor = 1;
    for (; left > 0 && factor < lockstep_limb_; --left) {
      factor *= exponent < 0 ? 5U : 2U;
    }
    uint64_t carry = 0;
    for (int each = 0; each < big->count; ++each) {
      carry += big->limbs[each] * factor;
      big->limbs[each] = (uint32_t)(carry % lockstep_limb_);
      carry /= lockstep_limb_;
    }
    lockstep_push_limbs_(big, carry);
  }
}

/// Returns `big` without its last `dropped` digits. `is_exact` says whether those were all 0.
static inline uint64_t lockstep_truncate_(const LockstepBig* big, int dropped, bool* is_exact) {
  uint64_t value = 0;
  uint32_t unit = 1;
  for (int each = 0; each < dropped % 9; ++each) {
    unit *= 10;
  }
  *is_exact = true;
  for (int each = big->count - 1; each >= 0; --each) {
    const uint32_t cut = each > dropped / 9 ? 1 : each == dropped / 9 ? unit : lockstep_limb_;
    value = value * (lockstep_limb_ / cut) + big->limbs[each] / cut;
    *is_exact = *is_exact && big->limbs[each] % cut == 0;
  }
  return value;
}

/// `digits` * 10^`exponent`.
typedef struct LockstepDecimal {
  uint64_t digits;
  int exponent;
} LockstepDecimal;

/// Returns the roundest number from `low` to `high`, and of several the nearest to `value`. Unless
/// `is_exact`, the true value is a fraction more than `value`.
static inline LockstepDecimal lockstep_roundest_(uint64_t low, uint64_t value, uint64_t high,
                                                 bool is_exact) {
  LockstepDecimal decimal = {0, 0};
  uint64_t unit = 1;
  for (; high / 10 >= (low + 9) / 10; unit *= 10, ++decimal.exponent) {
    high /= 10;
    low = (low + 9) / 10;
  }
  const uint64_t twice_rest = 2 * (value % unit);
  decimal.digits = value / unit;
  if (twice_rest > unit || (twice_rest == unit && (!is_exact || decimal.digits % 2 == 1))) {
    ++decimal.digits;
  }
  decimal.digits = decimal.digits < low ? low : decimal.digits > high ? high : decimal.digits;
  return decimal;
}

/// Returns the shortest decimal that reads back as `mantissa` * 2^`exponent`. It lies between the
/// midpoints to the two neighbouring floats, of which 18 digits are enough. A midpoint itself reads
/// back as the even mantissa. Below a power of two, the neighbour is half as far away.
static inline LockstepDecimal lockstep_shortest_(uint64_t mantissa, int exponent,
                                                 bool is_power_of_two) {
  const bool is_even = mantissa % 2 == 0;
  bool is_exact = false;
  LockstepBig big;
  exponent -= 2;
  lockstep_expand_(&big, 4 * mantissa + 2, exponent);
  const int length = 9 * (big.count - 1) + 21 - lockstep_digits_(big.limbs[big.count - 1]).first;
  const int dropped = length > 18 ? length - 18 : 0;
  uint64_t high = lockstep_truncate_(&big, dropped, &is_exact);
  high -= is_exact && !is_even ? 1U : 0U;
  lockstep_expand_(&big, 4 * mantissa - (is_power_of_two ? 1U : 2U), exponent);
  uint64_t low = lockstep_truncate_(&big, dropped, &is_exact);
  low += is_exact && is_even ? 0U : 1U;
  lockstep_expand_(&big, 4 * mantissa, exponent);
  const uint64_t value = lockstep_truncate_(&big, dropped, &is_exact);
  LockstepDecimal decimal = lockstep_roundest_(low, value, high, is_exact);
  decimal.exponent += dropped + (exponent < 0 ? exponent : 0);
  return decimal;
}

/// Writes 0.001, 1.5, 20.0 or 1.5e20: never the form of an integer.
static inline void lockstep_put_decimal_(LockstepTrace* trace, LockstepBuffer* out,
                                         LockstepDecimal decimal) {
  const LockstepDigits digits = lockstep_digits_(decimal.digits);
  const int count = 21 - digits.first;
  const int power = count - 1 + decimal.exponent;  // of the first digit
  const bool is_plain = power >= -4 && power < 16;
  const int point = is_plain ? power + 1 : 1;  // the digits before it
  const int end = is_plain && count <= point ? point + 1 : count;
  char text[24];
  size_t size = 0;
  for (int each = point > 0 ? 0 : point - 1; each < end; ++each) {
    if (each == point) {
      text[size++] = '.';
    }
    text[size++] = (char)(each >= 0 && each < count ? digits.text[digits.first + each] : '0');
  }
  lockstep_put_bytes_(trace, out, text, size);
  if (!is_plain) {
    lockstep_put_(trace, out, "e");
    lockstep_put_digits_(trace, out, lockstep_signed_digits_(power));
  }
}

/// Writes the IEEE 754 number whose fields have these widths.
static inline void lockstep_put_real_(LockstepTrace* trace, LockstepBuffer* out, uint64_t bits,
                                      int exponent_bits, int fraction_bits) {
  const uint64_t implicit_one = UINT64_C(1) << fraction_bits;
  const uint64_t fraction = bits & (implicit_one - 1);
  const int max_biased = (1 << exponent_bits) - 1;
  const int biased = (int)(bits >> fraction_bits) & max_biased;
  const bool is_negative = bits >> (exponent_bits + fraction_bits) != 0;
  if (biased == max_biased) {
    lockstep_put_string_(trace, out, fraction != 0 ? "nan" : is_negative ? "-inf" : "inf");
    return;
  }
  LockstepDecimal decimal = {0, 0};
  if (biased > 0 || fraction > 0) {
    decimal = lockstep_shortest_(biased > 0 ? implicit_one + fraction : fraction,
                                 (biased > 0 ? biased : 1) - max_biased / 2 - fraction_bits,
                                 biased > 1 && fraction == 0);
  }
  lockstep_put_(trace, out, is_negative ? "-" : "");
  lockstep_put_decimal_(trace, out, decimal);
}

static inline uint64_t lockstep_bits_(double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// ---- Scopes

static inline bool lockstep_in_event_(const LockstepTrace* trace) {
  return trace->depth > 0 && trace->scopes[trace->depth - 1].in_event;
}

static inline LockstepBuffer* lockstep_buffer_(LockstepTrace* trace) {
  return lockstep_in_event_(trace) ? &trace->events : &trace->line;
}

static inline bool lockstep_directly_in_tick_(const LockstepTrace* trace) {
  return trace->depth == 1 && !lockstep_in_event_(trace);
}

/// Returns the new scope, or null on failure.
LOCKSTEP_INLINE_ LockstepScope* lockstep_push_(LockstepTrace* trace, bool is_list, bool in_event) {
  if (trace->depth == lockstep_max_depth) {
    lockstep_abort_(trace, "the nesting is too deep; is an end missing?", "");
    return NULL;
  }
  LockstepScope* scope = &trace->scopes[trace->depth++];
  scope->is_list = is_list;
  scope->in_event = in_event;
  return scope;
}

static inline void lockstep_put_opening_(LockstepTrace* trace, bool is_list, bool in_event) {
  LockstepScope* scope = lockstep_push_(trace, is_list, in_event);
  if (scope) {
    scope->first_name = trace->names.size;
    lockstep_put_(trace, lockstep_buffer_(trace), is_list ? "[" : "{");
  }
}

/// Takes a name in the innermost scope.
static inline void lockstep_claim_(LockstepTrace* trace, const char* name) {
  const uint64_t hash = lockstep_fnv_(name, strlen(name));
  for (size_t at = trace->scopes[trace->depth - 1].first_name; at < trace->names.size;
       at += sizeof hash) {
    if (memcmp(trace->names.bytes + at, &hash, sizeof hash) == 0) {
      lockstep_abort_(trace, "this name is repeated or reserved: ", name);
    }
  }
  lockstep_put_bytes_(trace, &trace->names, &hash, sizeof hash);
}

/// Writes what comes before a value. Returns where the value goes, or null if it is not wanted.
/// A ring comes here only with a value that it did not expect, to fail.
static inline LockstepBuffer* lockstep_field_(LockstepTrace* trace, const char* name) {
  if (!lockstep_is_on_(trace)) {
    return NULL;
  }
  if (trace->depth == 0) {
    lockstep_abort_(trace, "a value is outside any tick: ", name ? name : "(no name)");
  } else if (trace->scopes[trace->depth - 1].is_list) {
    if (name) {
      lockstep_abort_(trace, "a value in a list has a name: ", name);
    }
  } else if (name) {
    lockstep_claim_(trace, name);
  } else {
    lockstep_abort_(trace, "an entity, or a value with no name, is outside a list", "");
  }
  if (trace->error[0] || trace->ring.bytes) {
    return NULL;
  }
  LockstepBuffer* out = lockstep_buffer_(trace);
  const char last = out->bytes[out->size - 1];
  lockstep_put_(trace, out, last == '{' || last == '[' ? "" : ",");
  if (name) {
    lockstep_put_string_(trace, out, name);
    lockstep_put_(trace, out, ":");
  }
  return out;
}

// ---- Counters

/// Removes the earlier entry, if there is one, of the name and colon from `newest` to the end.
static inline void lockstep_drop_earlier_(LockstepBuffer* counters, size_t newest) {
  char* bytes = counters->bytes;
  for (size_t at = 0; at < newest;) {
    const size_t next = (size_t)((char*)memchr(bytes + at, '\n', newest - at) - bytes) + 1;
    if (memcmp(bytes + at, bytes + newest, counters->size - newest) == 0) {
      memmove(bytes + at, bytes + next, counters->size - next);
      counters->size -= next - at;
      return;
    }
    at = next;
  }
}

static inline void lockstep_join_counters_(LockstepTrace* trace) {
  LockstepBuffer* counters = &trace->counters;
  for (size_t at = 0; at < counters->size; ++at) {
    if (counters->bytes[at] == '\n') {
      counters->bytes[at] = at + 1 < counters->size ? ',' : '}';
    }
  }
  lockstep_put_(trace, &trace->line, ",\"counters\":{");
  lockstep_put_bytes_(trace, &trace->line, counters->bytes, counters->size);
}

// ---- The calls as JSON

static inline bool lockstep_is_heading_valid_(const char* game, double rate) {
  return game && lockstep_bits_(rate) != 0 && lockstep_bits_(rate) >> 52 < 0x7FF;
}

static inline void lockstep_json_heading_(LockstepTrace* trace, const char* game, double rate,
                                          const LockstepDropped* dropped) {
  lockstep_put_(trace, &trace->line, "{\"lockstep\":1,\"game\":");
  lockstep_put_string_(trace, &trace->line, game);
  lockstep_put_(trace, &trace->line, ",\"rate\":");
  lockstep_put_real_(trace, &trace->line, lockstep_bits_(rate), 11, 52);
  if (dropped && dropped->ticks > 0) {
    lockstep_put_(trace, &trace->line, ",\"dropped\":{\"ticks\":");
    lockstep_put_digits_(trace, &trace->line, lockstep_signed_digits_(dropped->ticks));
    lockstep_put_(trace, &trace->line, ",\"first\":");
    lockstep_put_digits_(trace, &trace->line, lockstep_signed_digits_(dropped->first));
    lockstep_put_(trace, &trace->line, ",\"last\":");
    lockstep_put_digits_(trace, &trace->line, lockstep_signed_digits_(dropped->last));
    lockstep_put_(trace, &trace->line, "}");
  }
  lockstep_finish_line_(trace);
}

/// Writes any value but a text.
LOCKSTEP_NOINLINE_ void lockstep_json_value_(LockstepTrace* trace, LockstepTag tag,
                                             const char* name, uint64_t bits) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (!out) {
    return;
  }
  if (tag == lockstep_tag_int_) {
    lockstep_put_digits_(trace, out, lockstep_signed_digits_((int64_t)bits));
  } else if (tag == lockstep_tag_uint_) {
    lockstep_put_digits_(trace, out, lockstep_digits_(bits));
  } else if (tag == lockstep_tag_float_) {
    lockstep_put_real_(trace, out, bits, 8, 23);
  } else if (tag == lockstep_tag_double_) {
    lockstep_put_real_(trace, out, bits, 11, 52);
  } else if (tag == lockstep_tag_hash_) {
    lockstep_put_(trace, out, "\"");
    lockstep_put_hex_(trace, out, bits, 16);
    lockstep_put_(trace, out, "\"");
  } else {
    lockstep_put_(trace, out, tag == lockstep_tag_null_ ? "null" : bits ? "true" : "false");
  }
}

LOCKSTEP_NOINLINE_ void lockstep_json_text_(LockstepTrace* trace, const char* name,
                                            const char* text) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    lockstep_put_string_(trace, out, text);
  }
}

LOCKSTEP_NOINLINE_ void lockstep_json_begin_(LockstepTrace* trace, LockstepTag tag,
                                             const char* name) {
  if (lockstep_field_(trace, name)) {
    lockstep_put_opening_(trace, tag == lockstep_tag_list_, lockstep_in_event_(trace));
  }
}

static inline void lockstep_json_begin_event_(LockstepTrace* trace) {
  lockstep_put_(trace, &trace->events, trace->events.size > 0 ? "," : "");
  lockstep_put_opening_(trace, false, true);
}

/// A ring comes here only with nothing to end, to fail.
LOCKSTEP_NOINLINE_ void lockstep_json_end_(LockstepTrace* trace) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (trace->depth == 0 || lockstep_directly_in_tick_(trace)) {
    lockstep_abort_(trace, "there is no object, list or event to end", "");
    return;
  }
  const LockstepScope* scope = &trace->scopes[trace->depth - 1];
  lockstep_put_(trace, lockstep_buffer_(trace), scope->is_list ? "]" : "}");
  trace->names.size = scope->first_name;
  --trace->depth;
}

static inline void lockstep_json_counter_(LockstepTrace* trace, const char* name, double total) {
  const size_t newest = trace->counters.size;
  lockstep_put_string_(trace, &trace->counters, name);
  lockstep_put_(trace, &trace->counters, ":");
  if (!trace->error[0]) {
    lockstep_drop_earlier_(&trace->counters, newest);
  }
  if (total >= -1e15 && total <= 1e15 && (double)(int64_t)total == total) {
    lockstep_put_digits_(trace, &trace->counters, lockstep_signed_digits_((int64_t)total));
  } else {
    lockstep_put_real_(trace, &trace->counters, lockstep_bits_(total), 11, 52);
  }
  lockstep_put_(trace, &trace->counters, "\n");
}

static inline void lockstep_json_begin_tick_(LockstepTrace* trace) {
  lockstep_put_opening_(trace, false, false);
  lockstep_json_value_(trace, lockstep_tag_int_, "tick", (uint64_t)trace->tick);
  lockstep_claim_(trace, "events");
  lockstep_claim_(trace, "counters");
}

static inline void lockstep_json_end_tick_(LockstepTrace* trace) {
  if (trace->events.size > 0) {
    lockstep_put_(trace, &trace->line, ",\"events\":[");
    lockstep_put_bytes_(trace, &trace->line, trace->events.bytes, trace->events.size);
    lockstep_put_(trace, &trace->line, "]");
  }
  if (trace->counters.size > 0) {
    lockstep_join_counters_(trace);
  }
  lockstep_finish_line_(trace);
  trace->events.size = trace->counters.size = trace->names.size = 0;
}

// ---- A tick's hash. Each value gives a term from its key and its bits, and a scope's bits are the
// sum of its terms. So order matters only where it does to `lockstep diff`: the key of an item that
// has no id is its position. Only integer arithmetic is used, and no byte order.

/// The finaliser of SplitMix64.
LOCKSTEP_INLINE_ uint64_t lockstep_mix_(uint64_t bits) {
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

LOCKSTEP_INLINE_ uint64_t lockstep_term_(LockstepTag tag, uint64_t key, uint64_t bits) {
  return lockstep_mix_((key + (uint64_t)tag * UINT64_C(0x9E3779B97F4A7C15)) ^ bits);
}

/// Reads the first `size` bytes, or 8, as a little-endian number. It has no loop, so that a
/// compiler can evaluate it.
LOCKSTEP_INLINE_ uint64_t lockstep_word_(const char* text, size_t size) {
  const unsigned char* at = (const unsigned char*)text;
  if (size < 4) {
    const size_t last = size - 1;
    return size == 0
               ? 0
               : at[0] | (uint64_t)at[size / 2] << size / 2 * 8 | (uint64_t)at[last] << last * 8;
  }
  const size_t rest = (size < 8 ? size : 8) - 4;
  const unsigned char* end = at + rest;
  const uint64_t low = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
  const uint64_t high =
      end[0] | (uint32_t)end[1] << 8 | (uint32_t)end[2] << 16 | (uint32_t)end[3] << 24;
  return low | high << rest * 8;
}

/// Returns the hash of a name or a text, which is never 0.
LOCKSTEP_INLINE_ uint64_t lockstep_key_(const char* text, size_t size) {
  uint64_t key = lockstep_mix_(lockstep_word_(text, size));
  for (size_t at = 8; at < size; at += 8) {
    key = lockstep_mix_(key ^ lockstep_word_(text + at, size - at));
  }
  return key | 1;
}

/// Gives both zeros the same bits, and every NaN too, since a trace does not tell them apart.
LOCKSTEP_INLINE_ uint64_t lockstep_canonical_(LockstepTag tag, uint64_t bits) {
  if (tag != lockstep_tag_float_ && tag != lockstep_tag_double_) {
    return bits;
  }
  const bool is_float = tag == lockstep_tag_float_;
  const uint64_t infinity = is_float ? 0x7F800000 : UINT64_C(0x7FF0000000000000);
  const uint64_t magnitude = bits & (is_float ? 0x7FFFFFFF : UINT64_MAX >> 1);
  return magnitude > infinity ? infinity + 1 : magnitude == 0 ? 0 : bits;
}

/// Whether a value under this key, in the innermost scope, is the tick's input, which is no state.
LOCKSTEP_INLINE_ bool lockstep_is_input_(const LockstepTrace* trace, uint64_t key) {
  return key == lockstep_key_("input", 5) && lockstep_directly_in_tick_(trace);
}

/// Adds a value to the sum of the innermost scope. `size` is that of its name.
LOCKSTEP_INLINE_ void lockstep_add_term_(LockstepTrace* trace, LockstepTag tag, const char* name,
                                         size_t size, uint64_t bits) {
  const uint64_t key =
      name ? lockstep_key_(name, size) : lockstep_mix_(++trace->scopes[trace->depth - 1].positions);
  const bool can_be_id =
      tag == lockstep_tag_int_ || tag == lockstep_tag_uint_ || tag == lockstep_tag_text_;
  if (can_be_id && key == lockstep_key_("id", 2)) {
    trace->scopes[trace->depth - 1].has_id = true;
  }
  if (!lockstep_is_input_(trace, key)) {
    trace->ring.sum += lockstep_term_(tag, key, lockstep_canonical_(tag, bits));
  }
}

// ---- The calls as a ring's records. A record is a tag, a name and its zero if the tag has the bit
// `lockstep_named_`, and a value. Names are copied, since a caller may reuse their memory.

enum { lockstep_named_ = 0x40 };

/// Returns the size of the value of any record but a text's.
LOCKSTEP_INLINE_ size_t lockstep_width_(LockstepTag tag) {
  const bool is_wide = tag == lockstep_tag_int_ || tag == lockstep_tag_uint_ ||
                       tag == lockstep_tag_double_ || tag == lockstep_tag_hash_ ||
                       tag == lockstep_tag_counter_ || tag == lockstep_tag_tick_;
  return is_wide ? 8 : tag == lockstep_tag_float_ ? 4 : tag == lockstep_tag_bool_ ? 1 : 0;
}

LOCKSTEP_INLINE_ void lockstep_store_(LockstepRing* ring, LockstepTag tag, const char* name,
                                      size_t name_size, const void* value, size_t value_size) {
  const size_t before_value = name ? name_size + 2 : 1;
  const size_t end = ring->open.size + before_value + value_size;
  if (end > ring->open.capacity) {
    ring->overflowed = true;
    return;
  }
  char* at = ring->open.bytes + ring->open.size;
  ring->open.size = end;
  at[0] = (char)((int)tag | (name ? lockstep_named_ : 0));
  if (name) {
    memcpy(at + 1, name, name_size + 1);
  }
  memcpy(at + before_value, value, value_size);
}

LOCKSTEP_INLINE_ void lockstep_store_bits_(LockstepRing* ring, LockstepTag tag, const char* name,
                                           size_t name_size, uint64_t bits) {
  const uint32_t half = (uint32_t)bits;
  const uint8_t byte = (uint8_t)bits;
  const size_t width = lockstep_width_(tag);
  const void* value = width == 8 ? &bits : width == 4 ? (const void*)&half : (const void*)&byte;
  lockstep_store_(ring, tag, name, name_size, value, width);
}

/// Whether the trace is a ring that can take a value with this name, or with none.
LOCKSTEP_INLINE_ bool lockstep_ring_expects_(const LockstepTrace* trace, const char* name) {
  return trace &&
         trace->ring.expected == (name ? lockstep_expect_named_ : lockstep_expect_unnamed_);
}

/// Opens a tick, an event, an object or a list.
LOCKSTEP_INLINE_ void lockstep_ring_begin_(LockstepTrace* trace, LockstepTag tag, const char* name,
                                           uint64_t bits) {
  const bool is_list = tag == lockstep_tag_list_;
  LockstepScope* scope =
      lockstep_push_(trace, is_list, tag == lockstep_tag_event_ || lockstep_in_event_(trace));
  if (scope) {
    const size_t size = name ? strlen(name) : 0;
    scope->has_id = false;
    scope->key = name ? lockstep_key_(name, size) : 0;
    scope->outer_sum = trace->ring.sum;
    scope->positions = 0;
    trace->ring.sum = 0;
    trace->ring.expected = is_list ? lockstep_expect_unnamed_ : lockstep_expect_named_;
    lockstep_store_bits_(&trace->ring, tag, name, size, bits);
  }
}

static inline void lockstep_ring_end_(LockstepTrace* trace) {
  LockstepRing* ring = &trace->ring;
  const LockstepScope* scope = &trace->scopes[--trace->depth];
  LockstepScope* outer = trace->depth > 0 ? &trace->scopes[trace->depth - 1] : NULL;
  const bool is_event = !outer || scope->in_event != outer->in_event;
  uint64_t key = scope->key;
  if (key == 0 && !scope->has_id) {
    key = lockstep_mix_(is_event ? ++ring->event_positions : ++outer->positions);
  }
  const uint64_t term =
      lockstep_term_(scope->is_list ? lockstep_tag_list_ : lockstep_tag_object_, key, ring->sum);
  ring->sum = scope->outer_sum;
  if (is_event) {
    ring->event_sum += term;
  } else if (!lockstep_is_input_(trace, key)) {
    ring->sum += term;
  }
  ring->expected = !outer           ? lockstep_expect_nothing_
                   : outer->is_list ? lockstep_expect_unnamed_
                                    : lockstep_expect_named_;
  lockstep_store_bits_(ring, lockstep_tag_end_, NULL, 0, 0);
}

/// Only a counter's last total in a tick is hashed.
static inline void lockstep_ring_counter_(LockstepTrace* trace, const char* name, uint64_t bits) {
  LockstepRing* ring = &trace->ring;
  const size_t size = strlen(name);
  const uint64_t key = lockstep_key_(name, size);
  size_t at = 0;
  while (at < ring->counter_count && ring->counters[at].key != key) {
    ++at;
  }
  if (at == lockstep_max_ring_counters) {
    lockstep_abort_(trace, "a ring takes at most 256 counters a tick: ", name);
    return;
  }
  ring->counter_count += at == ring->counter_count ? 1 : 0;
  ring->counters[at].key = key;
  ring->counters[at].term =
      lockstep_term_(lockstep_tag_counter_, key, lockstep_canonical_(lockstep_tag_double_, bits));
  lockstep_store_bits_(ring, lockstep_tag_counter_, name, size, bits);
}

// ---- The ring

/// Index 0 is the oldest tick.
static inline LockstepRingTick* lockstep_ring_tick_(const LockstepRing* ring, size_t index) {
  return &ring->ticks[(ring->first_tick + index) % ring->max_ticks];
}

/// Returns how many of the ring's ticks are no later than `tick`.
static inline size_t lockstep_count_up_to_(const LockstepRing* ring, int64_t tick) {
  size_t low = 0;
  for (size_t high = ring->tick_count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (lockstep_ring_tick_(ring, middle)->tick <= tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// Returns how many of `size` bytes from `position` come before the ring wraps.
static inline size_t lockstep_before_wrap_(const LockstepRing* ring, uint64_t position,
                                           size_t size) {
  const size_t room = ring->capacity - (size_t)(position % ring->capacity);
  return size < room ? size : room;
}

/// Moves the open tick into the ring, over the oldest ticks and over those that it rolls back.
static inline void lockstep_keep_tick_(LockstepRing* ring, int64_t tick, uint64_t hash) {
  while (ring->tick_count > 0 && lockstep_ring_tick_(ring, ring->tick_count - 1)->tick >= tick) {
    --ring->tick_count;
  }
  uint64_t start = ring->tick_count > 0 ? lockstep_ring_tick_(ring, ring->tick_count - 1)->end : 0;
  start = start > ring->intact_from ? start : ring->intact_from;
  if (ring->tick_count == ring->max_ticks) {
    ring->first_tick = (ring->first_tick + 1) % ring->max_ticks;
    --ring->tick_count;
  }
  const size_t size = ring->overflowed ? 0 : ring->open.size;
  const size_t first_part = lockstep_before_wrap_(ring, start, size);
  memcpy(ring->bytes + start % ring->capacity, ring->open.bytes, first_part);
  memcpy(ring->bytes, ring->open.bytes + first_part, size - first_part);
  const LockstepRingTick kept = {tick, hash, start, start + size};
  *lockstep_ring_tick_(ring, ring->tick_count++) = kept;
  if (kept.end - ring->intact_from > ring->capacity) {
    ring->intact_from = kept.end - ring->capacity;
  }
  ring->dropped_ticks += ring->overflowed ? 1 : 0;
}

static inline void lockstep_ring_end_tick_(LockstepTrace* trace) {
  LockstepRing* ring = &trace->ring;
  uint64_t sum = ring->sum + lockstep_term_(lockstep_tag_event_, 0, ring->event_sum);
  for (size_t each = 0; each < ring->counter_count; ++each) {
    sum += ring->counters[each].term;
  }
  lockstep_store_bits_(ring, lockstep_tag_end_tick_, NULL, 0, 0);
  lockstep_keep_tick_(ring, trace->tick, lockstep_mix_(sum));
  ring->expected = lockstep_expect_nothing_;
  ring->overflowed = false;
  ring->open.size = ring->counter_count = 0;
  ring->sum = ring->event_sum = ring->event_positions = 0;
}

/// Makes the call of the record at `at` on a trace that writes JSON. Returns the next record.
static inline const char* lockstep_write_record_(LockstepTrace* trace, const char* at) {
  const LockstepTag tag = (LockstepTag)(*at & ~lockstep_named_);
  const char* name = *at & lockstep_named_ ? at + 1 : NULL;
  at += name ? strlen(name) + 2 : 1;
  const size_t width = lockstep_width_(tag);
  uint64_t bits = 0;
  uint32_t half = 0;
  double total = 0;
  if (width == 8) {
    memcpy(&bits, at, 8);
    memcpy(&total, at, 8);
  } else if (width > 0) {
    memcpy(&half, at, width);  // a flag need only be 0 or not
    bits = half;
  }
  if (tag == lockstep_tag_text_) {
    lockstep_json_text_(trace, name, at);
    return at + strlen(at) + 1;
  }
  if (tag == lockstep_tag_object_ || tag == lockstep_tag_list_) {
    lockstep_json_begin_(trace, tag, name);
  } else if (tag == lockstep_tag_event_) {
    lockstep_json_begin_event_(trace);
  } else if (tag == lockstep_tag_end_) {
    lockstep_json_end_(trace);
  } else if (tag == lockstep_tag_counter_) {
    lockstep_counter(trace, name, total);
  } else if (tag == lockstep_tag_tick_) {
    lockstep_begin_tick(trace, (int64_t)bits);
  } else if (tag == lockstep_tag_end_tick_) {
    lockstep_end_tick(trace);
  } else {
    lockstep_json_value_(trace, tag, name, bits);
  }
  return at + width;
}

/// Writes a copy's ticks to a trace that has its heading, and closes that.
static inline bool lockstep_write_copy_(LockstepCopy* copy, LockstepTrace* trace) {
  const char* at = copy->bytes + strlen(copy->bytes) + 1;
  while (at < copy->bytes + copy->size && lockstep_is_on_(trace)) {
    at = lockstep_write_record_(trace, at);
  }
  if (trace->memory) {
    lockstep_put_bytes_(trace, trace->memory, "", 1);
  }
  const bool is_written = lockstep_close(trace);
  memcpy(copy->error, trace->error, sizeof copy->error);
  return is_written;
}

/// Finds the ticks that were too large, among those from index `first` up to `end`.
static inline LockstepDropped lockstep_find_dropped_(const LockstepRing* ring, size_t first,
                                                     size_t end) {
  LockstepDropped dropped = {0, 0, 0};
  for (size_t index = first; index < end; ++index) {
    const LockstepRingTick* kept = lockstep_ring_tick_(ring, index);
    if (kept->start == kept->end) {
      dropped.first = dropped.ticks++ == 0 ? kept->tick : dropped.first;
      dropped.last = kept->tick;
    }
  }
  return dropped;
}

static inline bool lockstep_open_file_(LockstepTrace* trace, const char* path, const char* game,
                                       double rate, const LockstepDropped* dropped) {
  if (!trace) {
    return false;
  }
  memset(trace, 0, sizeof *trace);
  if (!lockstep_is_heading_valid_(game, rate)) {
    lockstep_fail_(trace, "a trace needs a game's name and a rate above 0", "");
    return false;
  }
  trace->file = path && strcmp(path, "-") != 0 ? fopen(path, "wb") : stdout;
  if (!trace->file) {
    char what[100];
    snprintf(what, sizeof what, "cannot open the file (%.60s): ", strerror(errno));
    lockstep_fail_(trace, what, path ? path : "-");
    return false;
  }
#ifdef _WIN32
  fflush(trace->file);
  _setmode(_fileno(trace->file), _O_BINARY);
#endif
  lockstep_json_heading_(trace, game, rate, dropped);
  return !trace->error[0];
}

// ---- The public functions

static inline bool lockstep_open(LockstepTrace* trace, const char* path, const char* game,
                                 double rate) {
  return lockstep_open_file_(trace, path, game, rate, NULL);
}

static inline bool lockstep_open_ring(LockstepTrace* trace, const char* game, double rate,
                                      size_t ticks, size_t bytes) {
  if (!trace) {
    return false;
  }
  memset(trace, 0, sizeof *trace);
  if (!lockstep_is_heading_valid_(game, rate) || ticks == 0 || bytes < 256) {
    snprintf(trace->error, sizeof trace->error,
             "a ring needs a game's name, a rate above 0, a tick and 256 bytes");
    return false;
  }
  LockstepRing* ring = &trace->ring;
  const size_t counter_bytes = lockstep_max_ring_counters * sizeof *ring->counters;
  const bool is_sane = ticks < SIZE_MAX / 8 / sizeof *ring->ticks && bytes < SIZE_MAX / 4;
  const size_t size = ticks * sizeof *ring->ticks + counter_bytes + bytes + strlen(game) + 1;
  void* block = is_sane ? malloc(size) : NULL;
  if (!block) {
    snprintf(trace->error, sizeof trace->error, "there is no memory for a ring of that size");
    return false;
  }
  memset(block, 0xFF, size);  // so that no tick waits for the system to supply a page
  ring->ticks = (LockstepRingTick*)block;
  ring->max_ticks = ticks;
  ring->counters = (LockstepRingCounter*)(void*)(ring->ticks + ticks);
  ring->open.bytes = (char*)(ring->counters + lockstep_max_ring_counters);
  ring->open.capacity = bytes / 4;
  ring->bytes = ring->open.bytes + ring->open.capacity;
  ring->capacity = bytes - ring->open.capacity;
  ring->game = (char*)memcpy(ring->bytes + ring->capacity, game, strlen(game) + 1);
  ring->rate = rate;
  return true;
}

static inline bool lockstep_close(LockstepTrace* trace) {
  if (lockstep_is_open_(trace)) {
    if (trace->depth > 0) {
      lockstep_abort_(trace, "the trace is closed before the end of a tick or an event", "");
    }
    if (trace->file && trace->file != stdout && fclose(trace->file) != 0) {
      lockstep_fail_(trace, "cannot write: ", strerror(errno));
    }
    trace->file = NULL;
    trace->memory = NULL;
    free(trace->ring.ticks);
    memset(&trace->ring, 0, sizeof trace->ring);
    free(trace->line.bytes);
    free(trace->events.bytes);
    free(trace->counters.bytes);
    free(trace->names.bytes);
  }
  return !lockstep_error(trace);
}

static inline const char* lockstep_error(const LockstepTrace* trace) {
  return trace && trace->error[0] ? trace->error : NULL;
}

static inline void lockstep_begin_tick(LockstepTrace* trace, int64_t tick) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (trace->depth > 0) {
    lockstep_abort_(trace, "a tick begins before the end of a tick or an event", "");
    return;
  }
  trace->tick = tick;
  trace->in_tick = trace->has_tick = true;
  if (trace->ring.bytes) {
    lockstep_ring_begin_(trace, lockstep_tag_tick_, NULL, (uint64_t)tick);
  } else {
    lockstep_json_begin_tick_(trace);
  }
}

static inline bool lockstep_end_tick(LockstepTrace* trace) {
  if (lockstep_is_on_(trace) && !lockstep_directly_in_tick_(trace)) {
    lockstep_abort_(trace, "the tick ends, but ",
                    trace->depth == 0 ? "none has begun" : "an object, list or event is open");
  }
  if (lockstep_is_on_(trace)) {
    if (trace->ring.bytes) {
      lockstep_ring_end_tick_(trace);
    } else {
      lockstep_json_end_tick_(trace);
    }
    trace->depth = 0;
    trace->in_tick = false;
  }
  return !lockstep_error(trace);
}

/// Takes any value but a text.
LOCKSTEP_INLINE_ void lockstep_value_(LockstepTrace* trace, LockstepTag tag, const char* name,
                                      uint64_t bits) {
  if (lockstep_ring_expects_(trace, name)) {
    const size_t size = name ? strlen(name) : 0;
    lockstep_add_term_(trace, tag, name, size, bits);
    lockstep_store_bits_(&trace->ring, tag, name, size, bits);
  } else {
    lockstep_json_value_(trace, tag, name, bits);
  }
}

LOCKSTEP_INLINE_ void lockstep_int(LockstepTrace* trace, const char* name, int64_t value) {
  lockstep_value_(trace, lockstep_tag_int_, name, (uint64_t)value);
}

LOCKSTEP_INLINE_ void lockstep_uint(LockstepTrace* trace, const char* name, uint64_t value) {
  lockstep_value_(trace, lockstep_tag_uint_, name, value);
}

LOCKSTEP_INLINE_ void lockstep_float(LockstepTrace* trace, const char* name, float value) {
  uint32_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  lockstep_value_(trace, lockstep_tag_float_, name, bits);
}

LOCKSTEP_INLINE_ void lockstep_double(LockstepTrace* trace, const char* name, double value) {
  lockstep_value_(trace, lockstep_tag_double_, name, lockstep_bits_(value));
}

LOCKSTEP_INLINE_ void lockstep_bool(LockstepTrace* trace, const char* name, bool value) {
  lockstep_value_(trace, lockstep_tag_bool_, name, value ? 1 : 0);
}

static inline void lockstep_text(LockstepTrace* trace, const char* name, const char* text) {
  if (!text) {
    lockstep_value_(trace, lockstep_tag_null_, name, 0);
  } else if (lockstep_ring_expects_(trace, name)) {
    const size_t name_size = name ? strlen(name) : 0;
    const size_t size = strlen(text);
    lockstep_add_term_(trace, lockstep_tag_text_, name, name_size, lockstep_key_(text, size));
    lockstep_store_(&trace->ring, lockstep_tag_text_, name, name_size, text, size + 1);
  } else {
    lockstep_json_text_(trace, name, text);
  }
}

static inline void lockstep_hash(LockstepTrace* trace, const char* name, const void* bytes,
                                 size_t size) {
  if (!bytes && size > 0) {
    lockstep_abort_(trace, "the block to hash is null: ", name ? name : "(no name)");
  } else if (lockstep_is_on_(trace)) {
    lockstep_value_(trace, lockstep_tag_hash_, name, lockstep_fnv_(bytes, size));
  }
}

LOCKSTEP_INLINE_ void lockstep_begin_(LockstepTrace* trace, LockstepTag tag, const char* name) {
  if (lockstep_ring_expects_(trace, name)) {
    lockstep_ring_begin_(trace, tag, name, 0);
  } else {
    lockstep_json_begin_(trace, tag, name);
  }
}

LOCKSTEP_INLINE_ void lockstep_begin_object(LockstepTrace* trace, const char* name) {
  lockstep_begin_(trace, lockstep_tag_object_, name);
}

LOCKSTEP_INLINE_ void lockstep_begin_list(LockstepTrace* trace, const char* name) {
  lockstep_begin_(trace, lockstep_tag_list_, name);
}

static inline void lockstep_begin_entity(LockstepTrace* trace, uint64_t id) {
  lockstep_begin_object(trace, NULL);
  lockstep_uint(trace, "id", id);
}

static inline void lockstep_begin_input(LockstepTrace* trace) {
  if (lockstep_is_on_(trace) && !lockstep_directly_in_tick_(trace)) {
    lockstep_abort_(trace, "the input is not directly in a tick", "");
  }
  lockstep_begin_object(trace, "input");
}

static inline void lockstep_begin_event(LockstepTrace* trace, const char* type) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (!type || lockstep_in_event_(trace)) {
    lockstep_abort_(trace, type ? "an event begins in another: " : "an event has no type",
                    type ? type : "");
    return;
  }
  if (trace->ring.bytes) {
    lockstep_ring_begin_(trace, lockstep_tag_event_, NULL, 0);
  } else {
    lockstep_json_begin_event_(trace);
  }
  lockstep_text(trace, "type", type);
}

static inline void lockstep_end(LockstepTrace* trace) {
  if (trace && trace->ring.expected != lockstep_expect_nothing_ &&
      !lockstep_directly_in_tick_(trace)) {
    lockstep_ring_end_(trace);
  } else {
    lockstep_json_end_(trace);
  }
}

static inline void lockstep_counter(LockstepTrace* trace, const char* name, double total) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (!name) {
    lockstep_abort_(trace, "a counter has no name", "");
  } else if (trace->ring.bytes) {
    lockstep_ring_counter_(trace, name, lockstep_bits_(total));
  } else {
    lockstep_json_counter_(trace, name, total);
  }
}

static inline bool lockstep_tick_hash(const LockstepTrace* trace, int64_t tick, uint64_t* hash) {
  const size_t count = trace && hash ? lockstep_count_up_to_(&trace->ring, tick) : 0;
  const LockstepRingTick* found = count > 0 ? lockstep_ring_tick_(&trace->ring, count - 1) : NULL;
  if (!found || found->tick != tick) {
    return false;
  }
  *hash = found->hash;
  return true;
}

static inline uint64_t lockstep_dropped_ticks(const LockstepTrace* trace) {
  return trace ? trace->ring.dropped_ticks : 0;
}

static inline bool lockstep_copy_ring(const LockstepTrace* trace, int64_t last_tick,
                                      LockstepCopy* copy) {
  if (!copy) {
    return false;
  }
  memset(copy, 0, sizeof *copy);
  if (!trace || !trace->ring.bytes) {
    snprintf(copy->error, sizeof copy->error, "the trace is not an open ring");
    return false;
  }
  const LockstepRing* ring = &trace->ring;
  const size_t count = lockstep_count_up_to_(ring, last_tick);
  size_t first = 0;
  while (first < count && lockstep_ring_tick_(ring, first)->start < ring->intact_from) {
    ++first;
  }
  const uint64_t start = first < count ? lockstep_ring_tick_(ring, first)->start : 0;
  const size_t size =
      first < count ? (size_t)(lockstep_ring_tick_(ring, count - 1)->end - start) : 0;
  copy->dropped = lockstep_find_dropped_(ring, first, count);
  const size_t name_size = strlen(ring->game) + 1;
  copy->bytes = size > 0 ? (char*)malloc(name_size + size) : NULL;
  if (!copy->bytes) {
    snprintf(copy->error, sizeof copy->error, "%s",
             size > 0                  ? "there is no memory for a copy of the ring"
             : copy->dropped.ticks > 0 ? "every tick was too large for the ring; give it more bytes"
                                       : "the ring holds no tick up to the one that was asked for");
    return false;
  }
  const size_t first_part = lockstep_before_wrap_(ring, start, size);
  memcpy(copy->bytes, ring->game, name_size);
  memcpy(copy->bytes + name_size, ring->bytes + start % ring->capacity, first_part);
  memcpy(copy->bytes + name_size + first_part, ring->bytes, size - first_part);
  copy->size = name_size + size;
  copy->rate = ring->rate;
  return true;
}

static inline bool lockstep_write_file(LockstepCopy* copy, const char* path) {
  if (!copy || !copy->bytes) {
    return false;
  }
  LockstepTrace trace;
  lockstep_open_file_(&trace, path, copy->bytes, copy->rate, &copy->dropped);
  return lockstep_write_copy_(copy, &trace);
}

static inline char* lockstep_write_memory(LockstepCopy* copy, size_t* size) {
  LockstepBuffer text = {NULL, 0, 0};
  if (copy && copy->bytes) {
    LockstepTrace trace;
    memset(&trace, 0, sizeof trace);
    trace.memory = &text;
    lockstep_json_heading_(&trace, copy->bytes, copy->rate, &copy->dropped);
    if (!lockstep_write_copy_(copy, &trace)) {
      free(text.bytes);
      text.bytes = NULL;
    }
  }
  if (size) {
    *size = text.bytes ? text.size - 1 : 0;
  }
  return text.bytes;
}

static inline const char* lockstep_copy_error(const LockstepCopy* copy) {
  return copy && copy->error[0] ? copy->error : NULL;
}

static inline void lockstep_free_copy(LockstepCopy* copy) {
  if (copy) {
    free(copy->bytes);
    copy->bytes = NULL;
  }
}

#undef LOCKSTEP_INLINE_
#undef LOCKSTEP_NOINLINE_

// NOLINTEND(modernize-*, concurrency-mt-unsafe, readability-identifier-naming)

#endif  // LOCKSTEP_TRACE_H
