// Makes the calls of a script on the C emitter. emitter_tests.py describes the script.
// Usage: drive SCRIPT TRACE

#include <locale.h>
#include <lockstep/trace.h>

/// In drive_scopes.c, so that one trace is used from two translation units.
bool call_scope(LockstepTrace* trace, const char* call, const char* name, uint64_t number);
bool call_ring(LockstepTrace* trace, const char* call, const char* name, int64_t number,
               const char* path);

enum { max_text = 4096 };

typedef struct Text {
  char bytes[max_text];
  size_t size;
} Text;

static const char* decode(const char* word, Text* text) {
  for (text->size = 0; strlen(word + 1) > 2 * text->size; ++text->size) {
    const char pair[] = {word[2 * text->size + 1], word[2 * text->size + 2], 0};
    text->bytes[text->size] = (char)strtoul(pair, NULL, 16);
  }
  text->bytes[text->size] = 0;
  return word[0] == '=' ? text->bytes : NULL;
}

static double double_of(uint64_t bits) {
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static float float_of(uint32_t bits) {
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static bool call_value(LockstepTrace* trace, const char* call, const char* name, const char* word) {
  static Text text;
  const int64_t number = strtoll(word, NULL, 10);
  if (strcmp(call, "int") == 0) {
    lockstep_int(trace, name, number);
  } else if (strcmp(call, "uint") == 0) {
    lockstep_uint(trace, name, (uint64_t)number);
  } else if (strcmp(call, "float") == 0) {
    lockstep_float(trace, name, float_of((uint32_t)number));
  } else if (strcmp(call, "double") == 0) {
    lockstep_double(trace, name, double_of((uint64_t)number));
  } else if (strcmp(call, "bool") == 0) {
    lockstep_bool(trace, name, number != 0);
  } else if (strcmp(call, "text") == 0) {
    lockstep_text(trace, name, decode(word, &text));
  } else if (strcmp(call, "hash") == 0) {
    const char* bytes = decode(word, &text);
    lockstep_hash(trace, name, bytes, bytes ? text.size : 1);
  } else if (strcmp(call, "counter") == 0) {
    lockstep_counter(trace, name, (double)number / 4);
  } else {
    return call_scope(trace, call, name, (uint64_t)number);
  }
  return true;
}

int main(int count, char** words) {
  static LockstepTrace trace;
  static Text name;
  static char call[32], name_word[2 * max_text], value[2 * max_text];
  FILE* script = count == 3 ? fopen(words[1], "r") : NULL;
  if (!script || !setlocale(LC_ALL, "")) {  // NOLINT(concurrency-mt-unsafe)
    return 2;
  }
  while (fscanf(script, "%31s %8191s %8191s", call, name_word, value) == 3) {
    if (strcmp(call, "open") == 0) {
      const double rate = double_of((uint64_t)strtoll(value, NULL, 10));
      lockstep_open(&trace, words[2], decode(name_word, &name), rate);
    } else if (strcmp(call, "close") == 0) {
      lockstep_close(&trace);
    } else if (strcmp(call, "crash") == 0) {
      _Exit(9);
    } else if (!call_value(&trace, call, decode(name_word, &name), value) &&
               !call_ring(&trace, call, decode(name_word, &name), strtoll(value, NULL, 10),
                          words[2])) {
      return 2;
    }
  }
  fclose(script);
  return lockstep_close(&trace) ? 0 : 1;
}
