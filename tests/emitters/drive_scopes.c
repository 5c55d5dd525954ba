// The second translation unit of drive.c.

#include <lockstep/trace.h>

bool call_scope(LockstepTrace* trace, const char* call, const char* name, uint64_t number) {
  if (strcmp(call, "tick") == 0) {
    lockstep_begin_tick(trace, (int64_t)number);
  } else if (strcmp(call, "end_tick") == 0) {
    lockstep_end_tick(trace);
  } else if (strcmp(call, "object") == 0) {
    lockstep_begin_object(trace, name);
  } else if (strcmp(call, "list") == 0) {
    lockstep_begin_list(trace, name);
  } else if (strcmp(call, "entity") == 0) {
    lockstep_begin_entity(trace, number);
  } else if (strcmp(call, "input") == 0) {
    lockstep_begin_input(trace);
  } else if (strcmp(call, "event") == 0) {
    lockstep_begin_event(trace, name);
  } else if (strcmp(call, "end") == 0) {
    lockstep_end(trace);
  } else {
    return false;
  }
  return true;
}
