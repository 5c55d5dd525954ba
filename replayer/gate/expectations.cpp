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

}  // namespace lockstep
