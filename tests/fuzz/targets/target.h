#pragma once

// What is fuzzed. A target may refuse its input with an `Error`; anything else that goes wrong is
// a finding.

#include <array>
#include <filesystem>

#include "core/contract/hasher.h"
#include "tests/fuzz/targets/mutator.h"

namespace lockstep::fuzz {

struct Target {
  std::string_view name;
  void (*run)(ByteView input);
  std::vector<Bytes> (*seeds)();  ///< made from the repository's own files; all are accepted
  void (*mutate)(Bytes& input, Mutator& mutator);
};

Target recording_target();
Target snapshot_target();
Target csv_target();
Target schedule_target();
Target scenario_target();
Target play_target();
Target trace_target();

inline const std::array targets{recording_target(), snapshot_target(), csv_target(),
                                schedule_target(),  scenario_target(), play_target(),
                                trace_target()};

/// Runs the target. False when it refuses the input.
inline bool is_accepted(const Target& target, ByteView input) {
  try {
    target.run(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes bytes_in(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace lockstep::fuzz
