#pragma once

// The run-time switch of tools/dev/mutate, which includes it in a copy of the sources.
// LOCKSTEP_FAULT is the number of the fault to turn on. LOCKSTEP_FAULT_MARKS names a file with a
// byte for each fault, which is set where the fault would have made a difference to its own line.

#include <fcntl.h>
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

namespace fault_switch {

enum class Mark : std::uint8_t { unreached, reached };

inline constexpr std::size_t max_faults = 65536;
inline std::array<Mark, max_faults> unread_marks{};
inline Mark* marks = unread_marks.data();

// NOLINTBEGIN(concurrency-mt-unsafe): it runs before `main`
inline const std::int64_t active = [] {
  if (const char* file = std::getenv("LOCKSTEP_FAULT_MARKS")) {
    marks = static_cast<Mark*>(
        mmap(nullptr, max_faults, PROT_WRITE, MAP_SHARED, open(file, O_RDWR | O_CLOEXEC), 0));
  }
  const char* number = std::getenv("LOCKSTEP_FAULT");
  return number != nullptr ? std::strtoll(number, nullptr, 10) : 0;
}();
// NOLINTEND(concurrency-mt-unsafe)

constexpr bool is_on(int fault) {
  if (std::is_constant_evaluated()) {
    return false;
  }
  marks[fault] = Mark::reached;
  return fault == active;
}

}  // namespace fault_switch
