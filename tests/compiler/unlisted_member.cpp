// Compiles as it is. With FORGET, a member is left out of the list, and it must not.

#include "core/base/fields.h"

struct State {
  int listed = 0;
#ifdef FORGET
  int forgotten = 0;
#endif
  LOCKSTEP_FIELDS(listed)
};

int main() { return State{}.listed; }
