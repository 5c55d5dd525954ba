// A library that changes the rounding mode as it loads, as some drivers and plug-ins do.

#include <cfenv>

namespace {

[[gnu::constructor]] void round_up() { std::fesetround(FE_UPWARD); }

}  // namespace
