#include "replayer/gate/expectations.h"

namespace lockstep {

std::vector<Expectations> Expectations::split() const {
  std::vector<Expectations> singles;
  const auto split = [&](auto list) {
    for (const auto& each : this->*list) {
      (singles.emplace_back().*list).push_back(each);
    }
  };
  split(&Expectations::metrics);
  split(&Expectations::events);
  split(&Expectations::entities);
  split(&Expectations::counters);
  return singles;
}

std::vector<MetricDeclaration> Expectations::declared_metrics() const {
  std::vector<MetricDeclaration> rows;
  for (const MetricExpectation& rule : metrics) {
    if (rule.declaration) {
      rows.push_back(*rule.declaration);
    }
  }
  return rows;
}

}  // namespace lockstep
