#pragma once

// Compares two values or snapshots field by field, and names the fields that differ.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/contract/snapshot.h"
#include "core/contract/value.h"

namespace lockstep {

/// One field that differs. A side that lacks the field or the entity has no value.
struct FieldChange {
  std::string path;                    ///< `sim.vehicles[id=17].velocity.x`
  std::optional<std::int64_t> entity;  ///< the one whose field it is, where that is known
  std::optional<Value> base;
  std::optional<Value> head;
  /// Set for a random stream: how many more draws the head has made than the base.
  std::optional<std::int64_t> draws{};
};

struct FieldDiff {
  std::vector<FieldChange> changes;  ///< in the order of the state
  /// Fields that only one side's struct has, each once: `sim.vehicles[].fuel`.
  std::vector<std::string> only_in_base;
  std::vector<std::string> only_in_head;
};

/// Compares the fields that both sides have, to the bit. The items of a list are paired by their
/// `id` field where they have one, and by position otherwise.
FieldDiff diff_values(const Value& base, const Value& head, const std::string& path);
FieldDiff diff_snapshots(const Snapshot& base, const Snapshot& head);

/// The same, where no bytes mean no value. In a dynamic value a missing key is a change too, and
/// numbers are compared by value.
FieldDiff diff_documents(const Document& base, const Document& head, const std::string& path);

/// Formats a change as "sim.vehicles[id=17].speed 4.2 -> 4.3", with long values truncated, or
/// as "ai.traffic.random.position 1 draw more".
std::string change_text(const FieldChange& change);

/// Returns `path[id=17]` for an item with an id, and `path[3]` for any other.
std::string entry_path(const std::string& path, const Value::List& list, std::size_t index);

/// Returns the path of the first field in `value`, at any depth, that `matches` accepts.
std::optional<std::string> find_field(const Value& value, const std::string& path,
                                      bool (*matches)(const Value&));

}  // namespace lockstep
