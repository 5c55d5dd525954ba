#include <cstdlib>

namespace lockstep {
namespace {

// RapidCheck would take a new seed each run, and so fail a change for a fault that it did not make.
// NOLINTNEXTLINE(concurrency-mt-unsafe): before any thread
[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1 max_success=300", 0);

}  // namespace
}  // namespace lockstep
