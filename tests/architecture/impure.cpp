// What the core must not call, planted to prove that the check of its symbols can fail.

#include <chrono>
#include <cmath>
#include <cstdlib>

float impure(float angle) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const int draw = std::rand();  // NOLINT(concurrency-mt-unsafe)
  return std::sin(angle) + std::sqrt(angle) + static_cast<float>(now + draw);
}
