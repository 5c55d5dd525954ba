#include "tools/dev/python/fault_switch.h"

static_assert(!fault_switch::is_on(0), "a constexpr function with faults still makes constants");
