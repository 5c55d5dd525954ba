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

enum { lockstep_max_depth = 64 };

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
} LockstepScope;

/// All members are private.
typedef struct LockstepTrace {
  FILE* file;
  LockstepBuffer line;      ///< the tick so far
  LockstepBuffer events;    ///< joined to the line when the tick ends
  LockstepBuffer counters;  ///< the same; each is `"name":value` and a newline
  LockstepBuffer names;     ///< 64-bit hashes of the field names of every open scope
  LockstepScope scopes[lockstep_max_depth];
  int depth;
  bool in_tick;
  char tick[32];  ///< "tick 12: ", for messages
  char error[256];
} LockstepTrace;

/// Starts a trace in the file `path`, which it replaces, or on stdout if `path` is null or "-".
/// `rate` is in ticks a second. Returns false on failure. Call `lockstep_close` in either case.
static inline bool lockstep_open(LockstepTrace* trace, const char* path, const char* game,
                                 double rate);
/// Releases the trace. Returns false if anything has failed since `lockstep_open`.
static inline bool lockstep_close(LockstepTrace* trace);
/// Returns the first failure, or null. It is still there after `lockstep_close`.
static inline const char* lockstep_error(const LockstepTrace* trace);

static inline void lockstep_begin_tick(LockstepTrace* trace, int64_t tick);
/// Writes and flushes the tick's line. Returns false if anything has failed so far.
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

// The rest is the implementation. Names that end in an underscore are private.

// ---- Output and failure

/// Every line leaves through this function.
static inline bool lockstep_output_(LockstepTrace* trace, const char* line, size_t size) {
  return fwrite(line, 1, size, trace->file) == size && fflush(trace->file) == 0;
}

static inline bool lockstep_is_on_(const LockstepTrace* trace) {
  return trace && trace->file && !trace->error[0];
}

static inline void lockstep_fail_(LockstepTrace* trace, const char* what, const char* detail) {
  if (!trace->error[0]) {
    const char* after = trace->tick[0] && !trace->in_tick ? "after " : "";
    snprintf(trace->error, sizeof trace->error, "%s%.31s%.100s%.110s", after, trace->tick, what,
             detail);
    fprintf(stderr, "lockstep trace: %s\n", trace->error);
  }
}

/// Fails, and ends the trace with a line that has no tick. Lockstep refuses such a line, so the
/// ticks before it cannot pass for a whole run.
static inline void lockstep_abort_(LockstepTrace* trace, const char* what, const char* detail) {
  static const char line[] = "{\"error\":\"the trace stopped early; see the game's stderr\"}\n";
  if (lockstep_is_on_(trace)) {
    lockstep_fail_(trace, what, detail);
    lockstep_output_(trace, line, sizeof line - 1);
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

static inline void lockstep_push_(LockstepTrace* trace, bool is_list, bool in_event) {
  if (trace->depth == lockstep_max_depth) {
    lockstep_abort_(trace, "the nesting is too deep; is an end missing?", "");
    return;
  }
  const LockstepScope scope = {is_list, in_event, trace->names.size};
  trace->scopes[trace->depth++] = scope;
  lockstep_put_(trace, lockstep_buffer_(trace), is_list ? "[" : "{");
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
  if (trace->error[0]) {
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

// ---- The public functions

static inline bool lockstep_open(LockstepTrace* trace, const char* path, const char* game,
                                 double rate) {
  if (!trace) {
    return false;
  }
  memset(trace, 0, sizeof *trace);
  if (!game || lockstep_bits_(rate) == 0 || lockstep_bits_(rate) >> 52 >= 0x7FF) {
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
  lockstep_put_(trace, &trace->line, "{\"lockstep\":1,\"game\":");
  lockstep_put_string_(trace, &trace->line, game);
  lockstep_put_(trace, &trace->line, ",\"rate\":");
  lockstep_put_real_(trace, &trace->line, lockstep_bits_(rate), 11, 52);
  lockstep_finish_line_(trace);
  return !trace->error[0];
}

static inline bool lockstep_close(LockstepTrace* trace) {
  if (trace && trace->file) {
    if (trace->depth > 0) {
      lockstep_abort_(trace, "the trace is closed before the end of a tick or an event", "");
    }
    if (trace->file != stdout && fclose(trace->file) != 0) {
      lockstep_fail_(trace, "cannot write: ", strerror(errno));
    }
    trace->file = NULL;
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
  const LockstepDigits digits = lockstep_signed_digits_(tick);
  snprintf(trace->tick, sizeof trace->tick, "tick %.21s: ", digits.text + digits.first);
  trace->in_tick = true;
  lockstep_push_(trace, false, false);
  lockstep_int(trace, "tick", tick);
  lockstep_claim_(trace, "events");
  lockstep_claim_(trace, "counters");
}

static inline bool lockstep_end_tick(LockstepTrace* trace) {
  if (lockstep_is_on_(trace) && !lockstep_directly_in_tick_(trace)) {
    lockstep_abort_(trace, "the tick ends, but ",
                    trace->depth == 0 ? "none has begun" : "an object, list or event is open");
  }
  if (lockstep_is_on_(trace)) {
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
    trace->depth = 0;
    trace->in_tick = false;
  }
  return !lockstep_error(trace);
}

static inline void lockstep_int(LockstepTrace* trace, const char* name, int64_t value) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    lockstep_put_digits_(trace, out, lockstep_signed_digits_(value));
  }
}

static inline void lockstep_uint(LockstepTrace* trace, const char* name, uint64_t value) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    lockstep_put_digits_(trace, out, lockstep_digits_(value));
  }
}

static inline void lockstep_float(LockstepTrace* trace, const char* name, float value) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    lockstep_put_real_(trace, out, bits, 8, 23);
  }
}

static inline void lockstep_double(LockstepTrace* trace, const char* name, double value) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    lockstep_put_real_(trace, out, lockstep_bits_(value), 11, 52);
  }
}

static inline void lockstep_bool(LockstepTrace* trace, const char* name, bool value) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out) {
    lockstep_put_(trace, out, value ? "true" : "false");
  }
}

static inline void lockstep_text(LockstepTrace* trace, const char* name, const char* text) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out && text) {
    lockstep_put_string_(trace, out, text);
  } else if (out) {
    lockstep_put_(trace, out, "null");
  }
}

static inline void lockstep_hash(LockstepTrace* trace, const char* name, const void* bytes,
                                 size_t size) {
  LockstepBuffer* out = lockstep_field_(trace, name);
  if (out && !bytes && size > 0) {
    lockstep_abort_(trace, "the block to hash is null: ", name ? name : "(no name)");
  } else if (out) {
    lockstep_put_(trace, out, "\"");
    lockstep_put_hex_(trace, out, lockstep_fnv_(bytes, size), 16);
    lockstep_put_(trace, out, "\"");
  }
}

static inline void lockstep_begin_object(LockstepTrace* trace, const char* name) {
  if (lockstep_field_(trace, name)) {
    lockstep_push_(trace, false, lockstep_in_event_(trace));
  }
}

static inline void lockstep_begin_list(LockstepTrace* trace, const char* name) {
  if (lockstep_field_(trace, name)) {
    lockstep_push_(trace, true, lockstep_in_event_(trace));
  }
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
  lockstep_put_(trace, &trace->events, trace->events.size > 0 ? "," : "");
  lockstep_push_(trace, false, true);
  lockstep_text(trace, "type", type);
}

static inline void lockstep_end(LockstepTrace* trace) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (trace->depth == 0 || lockstep_directly_in_tick_(trace)) {
    lockstep_abort_(trace, "there is no object, list or event to end", "");
    return;
  }
  const LockstepScope scope = trace->scopes[trace->depth - 1];
  lockstep_put_(trace, lockstep_buffer_(trace), scope.is_list ? "]" : "}");
  trace->names.size = scope.first_name;
  --trace->depth;
}

static inline void lockstep_counter(LockstepTrace* trace, const char* name, double total) {
  if (!lockstep_is_on_(trace)) {
    return;
  }
  if (!name) {
    lockstep_abort_(trace, "a counter has no name", "");
    return;
  }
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

// NOLINTEND(modernize-*, concurrency-mt-unsafe, readability-identifier-naming)

#endif  // LOCKSTEP_TRACE_H
