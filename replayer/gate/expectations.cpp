#include "replayer/gate/expectations.h"

#include "core/contract/entity_alias.h"

namespace lockstep {

std::string Expectations::id_text(EntityId id) const {
  const auto found =
      std::ranges::find(names, id, [](const Name& name) { return alias_of(name.view()); });
  return found != names.end() ? "'" + std::string(found->view()) + "'"
                              : std::to_string(index_of(id));
}

std::vector<Expectations> Expectations::split() const {
  std::vector<Expectations> singles;
  const auto split = [&](auto list) {
    for (const auto& each : this->*list) {
      (singles.emplace_back(Expectations{.names = names}).*list).push_back(each);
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
