#include "core/contract/types/layouts.h"

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::size_t any_count = ~std::size_t{0};

void add_unique(std::vector<std::string>& names, std::string name) {
  while (std::count(names.begin(), names.end(), name) > 0) {
    name += '_';
  }
  names.push_back(std::move(name));
}

std::vector<std::string_view> views_of(const std::vector<std::string>& names) {
  return {names.begin(), names.end()};
}

bool holds_choice(const Type& type) {
  return (type.kind == TypeKind::optional ? type.children[0] : type).kind == TypeKind::choice;
}

/// Returns the value of an entry, as it would be decoded on its own.
Value value_of_entry(const Value& entry, const std::string& path, const Type& layout,
                     const Type& value_type) {
  if (holds_choice(value_type)) {
    Value::Record chosen = *entry.as<Value::Record>();
    std::erase_if(chosen,
                  [](const auto& each) { return each.name == "id" || each.name == "type"; });
    return chosen.empty() ? Value{} : Value{std::move(chosen)};
  }
  const bool is_spliced = value_type.kind == TypeKind::record;
  const std::vector<std::string_view> names = views_of(layout.names);
  const auto given = read_record(entry, path, names, Names(names).first(is_spliced ? 1 : 2), false);
  if (!is_spliced) {
    return *given[1].value;
  }
  Value::Record fields;
  for (std::size_t index = 1; index < given.size(); ++index) {
    if (given[index].value != nullptr) {
      fields.push_back({value_type.names[index - 1], *given[index].value});
    }
  }
  return {std::move(fields)};
}

}  // namespace

void add_field(Type& record, std::string_view name, Type field) {
  add_unique(record.names, std::string(name));
  record.children.push_back(std::move(field));
}

void read_named_slots(const Value& value, const std::string& path, Names required, bool may_be_list,
                      const std::vector<NamedSlot>& slots, Links* links) {
  std::vector<std::string> names;
  for (const NamedSlot& each : slots) {
    add_unique(names, std::string(each.name));
  }
  const auto given = read_record(value, path, views_of(names), required, may_be_list);
  for (std::size_t index = 0; index < slots.size(); ++index) {
    if (const FieldSlot& slot = slots[index].slot; given[index].value != nullptr) {
      slot.read(*given[index].value, given[index].path, slot.member, links);
    }
  }
}

Type empty_type() { return {TypeKind::enumeration, {"empty"}}; }

void read_empty(const Value& value, const std::string& path) {
  if (value != Value{std::string("empty")}) {
    read_record(value, path, {}, {}, false);
  }
}

Type entry_type(Type key, Type value) {
  Type entry;
  add_field(entry, "id", std::move(key));
  if (value.kind == TypeKind::record) {
    for (std::size_t index = 0; index < value.names.size(); ++index) {
      add_field(entry, value.names[index], std::move(value.children[index]));
    }
  } else {
    const std::string_view name = holds_choice(value) ? "" : "value";
    add_field(entry, name, std::move(value));
  }
  return entry;
}

std::vector<GivenEntry> read_entries(const Value& value, const std::string& path,
                                     const Type& value_type) {
  std::vector<GivenEntry> entries;
  if (const auto* table = value.as<Value::Record>()) {
    for (const auto& [key, field] : *table) {
      entries.push_back({{key}, field, field_path(path, key)});
    }
    return entries;
  }
  const Type layout = entry_type({}, value_type);
  for (const Value& entry : read_list(value, path, 0, any_count)) {
    const std::string entry_path = item_path(path, entries.size());
    const Value* key = entry.field("id");
    if (key == nullptr) {
      throw FieldError(entry_path, "expected a table with the key 'id'");
    }
    entries.push_back({*key, value_of_entry(entry, entry_path, layout, value_type), entry_path});
  }
  return entries;
}

Type variant_type(std::vector<std::string> names, std::vector<Type> alternatives) {
  Type choice{TypeKind::choice};
  for (std::size_t index = 0; index < names.size(); ++index) {
    add_unique(choice.names, names[index].empty() ? std::string(name_of(alternatives[index].kind))
                                                  : std::move(names[index]));
  }
  choice.children = std::move(alternatives);
  return choice;
}

std::pair<std::size_t, GivenField> read_alternative(const Value& value, const std::string& path,
                                                    const Type& choice) {
  return read_choice(value, path, views_of(choice.names));
}

Type opaque_type() { return {TypeKind::list, {"opaque"}, {{TypeKind::uint8}}}; }

Type with_digests(Type type) {
  if (type.kind == TypeKind::list && !type.names.empty()) {
    return {TypeKind::text, type.names};
  }
  for (Type& child : type.children) {
    child = with_digests(std::move(child));
  }
  return type;
}

Type without_digests(Type type) {
  if (type.is_digest()) {
    return {TypeKind::text};
  }
  for (Type& child : type.children) {
    child = without_digests(std::move(child));
  }
  return type;
}

Bytes read_opaque(const Value& value, const std::string& path) {
  if (const auto* text = value.as<std::string>()) {
    return {text->begin(), text->end()};
  }
  Bytes bytes;
  for (const Value& item : read_list(value, path, 0, any_count)) {
    bytes.push_back(static_cast<std::uint8_t>(read_unsigned(item, path, 0xFF)));
  }
  return bytes;
}

}  // namespace lockstep::detail
