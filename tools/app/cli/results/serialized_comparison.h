#pragma once

// A serialisable form of a comparison, which a shard passes to `merge`.

#include "replayer/compare/comparison.h"

namespace lockstep {

struct SerializedDivergence {
  /// Its values are JSON, since their types are the game's.
  struct Change {
    std::string path;
    std::optional<std::int64_t> entity;
    std::optional<std::string> base;
    std::optional<std::string> head;
    std::optional<std::int64_t> draws;
    LOCKSTEP_FIELDS(path, entity, base, head, draws)
  };

  struct Entity {
    std::int64_t number = 0;
    std::string name;
    LOCKSTEP_FIELDS(number, name)
  };

  Tick tick = 0;
  std::optional<Tick> visible_tick;
  std::vector<std::string> sections;
  std::optional<Tick> fields_tick;
  std::vector<std::string> only_in_base;
  std::vector<std::string> only_in_head;
  std::vector<Change> changes{};
  std::vector<Entity> entities{};
  std::string system{};
  std::vector<Change> system_fields{};
  LOCKSTEP_FIELDS(tick, visible_tick, sections, fields_tick, only_in_base, only_in_head, changes,
                  entities, system, system_fields)
};

/// A `Comparison` of two builds as plain data, for a shard to hand to `merge`.
struct SerializedComparison {
  std::string name;
  BuildIdentity base_build;
  BuildIdentity head_build;
  std::vector<TuningChange> tuning;
  Tick ticks = 0;
  std::optional<SerializedDivergence> divergence;
  std::uint64_t seed = 0;
  std::string look;
  std::vector<RunPair> pairs;
  std::vector<MetricRule> rules;
  std::optional<ScenarioFailure> failure;
  std::vector<std::string> notes;
  MetricDiff judgement;
  std::vector<std::string> damage;
  TickRate rate{};
  std::string blame{};
  LOCKSTEP_FIELDS(name, base_build, head_build, tuning, ticks, divergence, seed, look, pairs, rules,
                  failure, notes, judgement, damage, rate, blame)
};

SerializedComparison serialize(const Comparison& comparison);
Comparison received(const SerializedComparison& sent);

}  // namespace lockstep
