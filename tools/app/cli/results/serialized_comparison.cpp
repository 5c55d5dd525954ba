#include "tools/app/cli/results/serialized_comparison.h"

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

SerializedDivergence serialize_divergence(const Divergence& divergence) {
  const auto text = [](const std::optional<Value>& value) {
    return value ? std::optional(to_json(*value)) : std::nullopt;
  };
  SerializedDivergence serialized{
      divergence.tick,        divergence.visible_tick,        divergence.sections,
      divergence.fields_tick, divergence.fields.only_in_base, divergence.fields.only_in_head};
  for (const FieldChange& change : divergence.fields.changes) {
    serialized.changes.push_back(
        {change.path, change.entity, text(change.base), text(change.head)});
  }
  for (const auto& [id, name] : divergence.entities) {
    serialized.entities.push_back({id, name});
  }
  return serialized;
}

Divergence divergence_of(const SerializedDivergence& serialized, TickRate rate) {
  const auto value = [](const std::optional<std::string>& text) {
    return text ? std::optional(parse_json(*text)) : std::nullopt;
  };
  Divergence divergence{serialized.tick,
                        serialized.visible_tick,
                        serialized.sections,
                        serialized.fields_tick,
                        {{}, serialized.only_in_base, serialized.only_in_head}};
  for (const SerializedDivergence::Change& change : serialized.changes) {
    divergence.fields.changes.push_back(
        {change.path, change.entity, value(change.base), value(change.head)});
  }
  for (const auto& [id, name] : serialized.entities) {
    divergence.entities[id] = name;
  }
  divergence.rate = rate;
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
          comparison.rate};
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
          .pairs = sent.pairs,
          .rules = sent.rules,
          .failure = sent.failure,
          .notes = sent.notes,
          .judgement = sent.judgement,
          .damage = sent.damage};
}

}  // namespace lockstep
