#include "replayer/programs/rule_view.h"

#include "replayer/traces/trace_names.h"

namespace lockstep {

RuleView::RuleView(const Expectations& expectations) {
  for (const auto& each : expectations.counters) {
    counters_.try_emplace(std::string(each.rule.name.view()));
  }
  for (const Name& name : expectations.names) {
    unannounced_.emplace(hashed_id(name.view()), name);
  }
}

const Observation& RuleView::complete(const Observation& seen) {
  if (counters_.empty() && unannounced_.empty()) {
    return seen;
  }
  for (const Counter& counter : seen.counters) {
    if (const auto found = counters_.find(counter.name.view()); found != counters_.end()) {
      found->second = counter.value;
    }
  }
  completed_.entities = seen.entities;
  completed_.events = seen.events;
  completed_.counters.clear();
  for (const auto& [name, value] : counters_) {
    if (value) {
      completed_.counters.push_back({std::string_view(name), {}, *value});
    }
  }
  for (const ObservedEntity& entity : seen.entities) {
    announce(entity.id);
  }
  for (const Event& event : seen.events) {
    announce(event.subject);
    announce(event.other);
  }
  return completed_;
}

void RuleView::announce(EntityId id) {
  if (const auto waiting = unannounced_.extract(id)) {
    completed_.events.push_back(
        {.type = event_type::named, .subject = id, .detail = waiting.mapped()});
  }
}

}  // namespace lockstep
