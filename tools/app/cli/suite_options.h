#pragma once

// The options with which `gate` and `accept` select scenarios.

#include "tools/app/cli/run_options.h"
#include "tools/app/scenario/suite.h"

namespace lockstep {
namespace options {

inline Option names() {
  return {"NAME", "", "Scenarios, folders of them, or patterns with * (default: all)", false, true};
}

inline Option root() {
  return {"--root", "DIR", "The folder that holds scenarios/ and goldens/ (default: this one)"};
}

}  // namespace options

inline std::vector<SuiteEntry> suite_of(const Invocation& invocation) {
  std::vector<SuiteEntry> suite =
      read_suite(invocation.game, invocation.text("--root").value_or(""), invocation.texts("NAME"));
  for (SuiteEntry& entry : suite) {
    if (entry.scenario) {
      apply_timeout(*entry.scenario, invocation);
      if (entry.scenario->program) {
        static_cast<void>(overrides_for(*entry.scenario, invocation));
      }
    }
  }
  return suite;
}

}  // namespace lockstep
