#include "core/contract/field_diff.h"

#include <algorithm>
#include <map>

namespace lockstep {
namespace {

const std::int64_t* id_of(const Value& item) {
  const Value* id = item.field("id");
  return id != nullptr ? id->as<std::int64_t>() : nullptr;
}

/// Maps each item's id to its position. Returns nothing unless every item has a unique id.
std::optional<std::map<std::int64_t, std::size_t>> index_by_id(const Value::List& list) {
  std::map<std::int64_t, std::size_t> positions;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const std::int64_t* id = id_of(list[index]);
    if (id == nullptr || !positions.emplace(*id, index).second) {
      return std::nullopt;
    }
  }
  return positions;
}

bool share_a_field(const Value& base, const Value& head) {
  const auto* fields = base.as<Value::Record>();
  return fields != nullptr && std::any_of(fields->begin(), fields->end(), [&](const auto& field) {
           return head.field(field.name) != nullptr;
         });
}

/// Compares two values by their text, which is exact, tells 0 from -0 and ignores a number's width.
/// A name can print like another value: the enumerator `none` prints like an empty optional.
bool texts_differ(const Value& base, const Value& head) {
  return to_text(base) != to_text(head) ||
         (base.as<std::string>() == nullptr) != (head.as<std::string>() == nullptr);
}

/// A position in the compared values: its path with and without subscripts, and its entity.
struct Place {
  std::string path;
  std::string shape;
  std::optional<std::int64_t> entity;

  [[nodiscard]] Place field(std::string_view name) const {
    return {field_path(path, name), field_path(shape, name), entity};
  }

  [[nodiscard]] Place item(const Value::List& list, std::size_t index) const {
    const std::int64_t* id = id_of(list[index]);
    return {entry_path(path, list, index), shape + "[]", id != nullptr ? *id : entity};
  }
};

class Differ {
 public:
  FieldDiff result;

  void compare(const Value* base, const Value* head, const Place& place) {
    if (base == nullptr || head == nullptr) {
      report(base, head, place);
      return;
    }
    if (share_a_field(*base, *head)) {
      compare_records(*base, *head, place);
    } else if (base->as<Value::List>() != nullptr && head->as<Value::List>() != nullptr) {
      compare_lists(*base->as<Value::List>(), *head->as<Value::List>(), place);
    } else if (texts_differ(*base, *head)) {
      report(base, head, place);
    }
  }

 private:
  void report(const Value* base, const Value* head, const Place& place) {
    const auto copy = [](const Value* side) {
      return side != nullptr ? std::optional(*side) : std::nullopt;
    };
    result.changes.push_back({place.path, place.entity, copy(base), copy(head)});
  }

  static void note(std::vector<std::string>& shapes, const std::string& shape) {
    if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) {
      shapes.push_back(shape);
    }
  }

  void compare_records(const Value& base, const Value& head, const Place& place) {
    for (const auto& [name, value] : *base.as<Value::Record>()) {
      if (const Value* other = head.field(name)) {
        compare(&value, other, place.field(name));
      } else {
        note(result.only_in_base, field_path(place.shape, name));
      }
    }
    for (const auto& field : *head.as<Value::Record>()) {
      if (base.field(field.name) == nullptr) {
        note(result.only_in_head, field_path(place.shape, field.name));
      }
    }
  }

  void compare_lists(const Value::List& base, const Value::List& head, const Place& place) {
    const auto base_ids = index_by_id(base);
    const auto head_ids = index_by_id(head);
    if (!base_ids || !head_ids) {
      for (std::size_t index = 0; index < std::max(base.size(), head.size()); ++index) {
        compare(index < base.size() ? &base[index] : nullptr,
                index < head.size() ? &head[index] : nullptr,
                place.item(index < base.size() ? base : head, index));
      }
      return;
    }
    const std::size_t changes_before = result.changes.size();
    for (std::size_t index = 0; index < base.size(); ++index) {
      const auto match = head_ids->find(*id_of(base[index]));
      compare(&base[index], match != head_ids->end() ? &head[match->second] : nullptr,
              place.item(base, index));
    }
    for (std::size_t index = 0; index < head.size(); ++index) {
      if (!base_ids->contains(*id_of(head[index]))) {
        report(nullptr, &head[index], place.item(head, index));
      }
    }
    if (result.changes.size() == changes_before && *base_ids != *head_ids) {
      const Value base_order = ids_in(base);
      const Value head_order = ids_in(head);
      report(&base_order, &head_order, place.field("(order)"));
    }
  }

  static Value ids_in(const Value::List& list) {
    Value::List ids;
    for (const Value& item : list) {
      ids.push_back({*id_of(item)});
    }
    return {std::move(ids)};
  }
};

/// Decodes a section's state. An absent section is empty, with the type that the other side has.
Value state_in(const Snapshot& snapshot, const SavedSection& section) {
  for (const SavedSection& each : snapshot) {
    if (each.name == section.name) {
      return decode(each.state);
    }
  }
  return section.state.type.kind == TypeKind::list ? Value{Value::List{}} : Value{};
}

}  // namespace

FieldDiff diff_values(const Value& base, const Value& head, const std::string& path) {
  Differ differ;
  differ.compare(&base, &head, {path, path, {}});
  return std::move(differ.result);
}

FieldDiff diff_snapshots(const Snapshot& base, const Snapshot& head) {
  Differ differ;
  std::vector<std::string_view> done;
  for (const Snapshot* side : {&base, &head}) {
    for (const SavedSection& section : *side) {
      if (std::find(done.begin(), done.end(), section.name) == done.end()) {
        done.emplace_back(section.name);
        const Value base_state = state_in(base, section);
        const Value head_state = state_in(head, section);
        differ.compare(&base_state, &head_state, {section.name, section.name, {}});
      }
    }
  }
  return std::move(differ.result);
}

std::string change_text(const FieldChange& change) {
  const bool read_alike =
      change.base && change.head && to_text(*change.base) == to_text(*change.head);
  const auto side = [&](const std::optional<Value>& value) {
    constexpr std::size_t max_length = 60;
    std::string text = value ? to_text(*value) : "(absent)";
    if (read_alike && value->as<std::string>() != nullptr) {
      text = '"' + text + '"';
    }
    return text.size() > max_length ? text.substr(0, max_length) + "..." : text;
  };
  return change.path + " " + side(change.base) + " -> " + side(change.head);
}

std::string entry_path(const std::string& path, const Value::List& list, std::size_t index) {
  const std::int64_t* id = id_of(list[index]);
  return id != nullptr ? path + "[id=" + std::to_string(*id) + "]" : item_path(path, index);
}

std::optional<std::string> find_field(const Value& value, const std::string& path,
                                      bool (*matches)(const Value&)) {
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, field] : *record) {
      if (auto found = find_field(field, field_path(path, name), matches)) {
        return found;
      }
    }
  } else if (const auto* list = value.as<Value::List>()) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      if (auto found = find_field((*list)[index], entry_path(path, *list, index), matches)) {
        return found;
      }
    }
  }
  return matches(value) ? std::optional(path) : std::nullopt;
}

}  // namespace lockstep
