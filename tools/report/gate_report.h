#pragma once

#include <string>
#include <vector>

#include "replayer/golden.h"
#include "tools/report/review.h"

namespace lockstep {

/// One scenario of a gate, with the commands that its report suggests.
struct GateResult {
  std::string name;
  std::string description;
  GoldenCheck check;
  bool passed = false;
  double seconds = 0.0;  ///< of wall time
  std::string golden;    ///< its path
  std::string look;      ///< the command that shows the golden
  std::string accept;    ///< the command that renews it, if any would
};

/// "state-only"
std::string verdict_text(Standing standing);

std::string gate_text(const std::vector<GateResult>& results);
Value gate_json(const std::vector<GateResult>& results);

/// Without its pictures and the commands that reproduce.
Review gate_review(const std::vector<GateResult>& results);

/// JUnit XML as Jenkins and GitLab read it: one case for each scenario.
std::string gate_junit(const std::vector<GateResult>& results);

}  // namespace lockstep
