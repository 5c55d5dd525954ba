#include "core/contract/entity_alias.h"

#include <functional>
#include <map>

#include "core/base/text.h"
#include "core/contract/from_value.h"
#include "core/contract/hasher.h"

namespace lockstep {
namespace {

void replace_names(Value& value, const Type& type, const std::string& path,
                   std::vector<NameUse>& uses) {
  auto* list = std::get_if<Value::List>(&value.held);
  auto* record = std::get_if<Value::Record>(&value.held);
  if (type.kind == TypeKind::optional) {
    replace_names(value, type.children[0], path, uses);
  } else if (type.kind == TypeKind::uint32 && value.as<std::string>() != nullptr) {
    uses.push_back({detail::read_text(value, path, Name::capacity), path});
    value.held = std::int64_t{index_of(alias_of(uses.back().name))};
  } else if (type.kind == TypeKind::list && list != nullptr) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      replace_names((*list)[index], type.children[0], item_path(path, index), uses);
    }
  } else if (record != nullptr && type.names.size() == type.children.size()) {
    for (auto& [key, field] : *record) {
      for (std::size_t index = 0; index < type.names.size(); ++index) {
        if (same_name(type.names[index], key)) {
          replace_names(field, type.children[index], field_path(path, key), uses);
        }
      }
    }
  }
}

/// Calls `visit(key, field)` for each field of a record, at any depth.
void for_each_record_field(Value& value,
                           const std::function<void(std::string_view, Value&)>& visit) {
  if (auto* list = std::get_if<Value::List>(&value.held)) {
    for (Value& item : *list) {
      for_each_record_field(item, visit);
    }
  } else if (auto* record = std::get_if<Value::Record>(&value.held)) {
    for (auto& [key, field] : *record) {
      visit(key, field);
      for_each_record_field(field, visit);
    }
  }
}

}  // namespace

Value with_entity_names(Value setup) {
  std::map<std::int64_t, Value> names;
  for_each_record_field(setup, [&](std::string_view key, Value& field) {
    if (const auto* name = field.as<std::string>(); name != nullptr && key == "name") {
      names.emplace(index_of(alias_of(*name)), field);
    }
  });
  for_each_record_field(setup, [&](std::string_view /*key*/, Value& field) {
    if (const auto* number = field.as<std::int64_t>();
        number != nullptr && names.contains(*number)) {
      field = names.at(*number);
    }
  });
  return setup;
}

EntityId alias_of(std::string_view name) {
  const std::string folded = folded_name(name);
  const auto hash = static_cast<std::uint32_t>(hash_bytes(Bytes(folded.begin(), folded.end())));
  return static_cast<EntityId>(hash | 1U << 31U);
}

std::vector<NameUse> replace_entity_names(Value& value, const Type& type, const std::string& path) {
  std::vector<NameUse> uses;
  replace_names(value, type, path, uses);
  return uses;
}

}  // namespace lockstep
