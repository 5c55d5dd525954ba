#include "tools/app/cli/results/serialized_comparison.h"

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using SerializedChanges = std::vector<SerializedDivergence::Change>;

SerializedChanges serialize_changes(const std::vector<FieldChange>& changes) {
  const auto text = [](const std::optional<Value>& value) {
    return value ? std::optional(to_json(*value)) : std::nullopt;
  };
  SerializedChanges serialized;
  for (const FieldChange& each : changes) {
    serialized.push_back({each.path, each.entity, text(each.base), text(each.head), each.draws});
  }
  return serialized;
}

std::vector<FieldChange> changes_of(const SerializedChanges& serialized) {
  const auto value = [](const std::optional<std::string>& text) {
    return text ? std::optional(parse_json(*text)) : std::nullopt;
  };
  std::vector<FieldChange> changes;
  for (const SerializedDivergence::Change& each : serialized) {
    changes.push_back({each.path, each.entity, value(each.base), value(each.head), each.draws});
  }
  return changes;
}

SerializedDivergence serialize_divergence(const Divergence& divergence) {
  SerializedDivergence serialized{divergence.tick,
                                  divergence.visible_tick,
                                  divergence.sections,
                                  divergence.fields_tick,
                                  divergence.fields.only_in_base,
                                  divergence.fields.only_in_head,
                                  serialize_changes(divergence.fields.changes),
                                  {},
                                  divergence.system,
                                  serialize_changes(divergence.system_fields)};
  for (const auto& [id, name] : divergence.entities) {
    serialized.entities.push_back({id, name});
  }
  return serialized;
}

Divergence divergence_of(const SerializedDivergence& serialized, TickRate rate) {
  Divergence divergence{
      .tick = serialized.tick,
      .visible_tick = serialized.visible_tick,
      .sections = serialized.sections,
      .fields_tick = serialized.fields_tick,
      .fields = {changes_of(serialized.changes), serialized.only_in_base, serialized.only_in_head},
      .rate = rate,
      .system = serialized.system,
      .system_fields = changes_of(serialized.system_fields)};
  for (const auto& [id, name] : serialized.entities) {
    divergence.entities[id] = name;
  }
  return divergence;
}

}  // namespace

SerializedComparison serialize(const Comparison& comparison) {
  const std::optional<Divergence>& divergence = comparison.divergence;
  return {comparison.name,
          comparison.base_build,
          comparison.head_build,
          comparison.tuning,
          comparison.ticks,
          divergence ? std::optional(serialize_divergence(*divergence)) : std::nullopt,
          comparison.seed,
          comparison.look,
          comparison.pairs,
          comparison.rules,
          comparison.failure,
          comparison.notes,
          comparison.judgement,
          comparison.damage,
          comparison.rate,
          comparison.blame};
}

Comparison received(const SerializedComparison& sent) {
  return {.name = sent.name,
          .base_build = sent.base_build,
          .head_build = sent.head_build,
          .tuning = sent.tuning,
          .ticks = sent.ticks,
          .rate = sent.rate,
          .divergence = sent.divergence ? std::optional(divergence_of(*sent.divergence, sent.rate))
                                        : std::nullopt,
          .seed = sent.seed,
          .look = sent.look,
          .blame = sent.blame,
          .pairs = sent.pairs,
          .rules = sent.rules,
          .failure = sent.failure,
          .notes = sent.notes,
          .judgement = sent.judgement,
          .damage = sent.damage};
}

}  // namespace lockstep
