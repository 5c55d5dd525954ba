#include "tools/app/report/entity_filter.h"

#include <algorithm>

#include "core/contract/field_diff.h"

namespace lockstep {

std::optional<Value> records_of(EntityId entity, const EntityRecords& records, const Value& value,
                                const std::string& path) {
  if (const auto found = records.find(path); found != records.end() && found->second == entity) {
    return value;
  }
  if (const auto* list = value.as<Value::List>()) {
    Value::List kept;
    for (std::size_t index = 0; index < list->size(); ++index) {
      if (auto item = records_of(entity, records, (*list)[index], entry_path(path, *list, index))) {
        kept.push_back(std::move(*item));
      }
    }
    return kept.empty() ? std::nullopt : std::optional(Value{std::move(kept)});
  }
  Value::Record kept;
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, field] : *record) {
      if (auto part = records_of(entity, records, field, field_path(path, name))) {
        kept.push_back({name, std::move(*part)});
      }
    }
  }
  if (const Value* id = value.field("id"); id != nullptr && !kept.empty()) {
    kept.insert(kept.begin(), {"id", *id});  // which names this record in a path
  }
  return kept.empty() ? std::nullopt : std::optional(Value{std::move(kept)});
}

Value observation_of(EntityId entity, const Value& observation) {
  const auto is_about_another = [&](const Value& item) {
    return std::ranges::none_of(
        std::array{"id", "subject", "other", "owner"}, [&](const char* key) {
          const Value* id = item.field(key);
          return id != nullptr && *id == Value{std::int64_t{index_of(entity)}};
        });
  };
  Value kept = observation;
  for (Value::Field& field : std::get<Value::Record>(kept.held)) {
    if (auto* list = std::get_if<Value::List>(&field.value.held)) {
      std::erase_if(*list, is_about_another);
    }
  }
  return kept;
}

}  // namespace lockstep
