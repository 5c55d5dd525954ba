#include "core/contract/field_diff.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/contract/dynamic_value.h"

namespace lockstep {
namespace {

/// Returns an item's `id` as text, if that is an integer or a text.
std::optional<std::string> id_of(const Value& item) {
  const Value* id = item.field("id");
  if (id == nullptr) {
    return std::nullopt;
  }
  if (const auto* real = id->as<double>();
      real != nullptr && std::abs(*real) < 0x1p63 && std::floor(*real) == *real) {
    return std::to_string(static_cast<std::int64_t>(*real));
  }
  const bool is_id = id->as<std::int64_t>() != nullptr || id->as<std::uint64_t>() != nullptr ||
                     id->as<std::string>() != nullptr;
  return is_id ? std::optional(to_text(*id)) : std::nullopt;
}

/// What pairs an item with the other side's: its id, if any, and how many before it have the same.
using PairingKey = std::pair<std::optional<std::string>, std::size_t>;

std::vector<PairingKey> pairing_keys(const Value::List& list) {
  std::map<std::optional<std::string>, std::size_t> seen;
  std::vector<PairingKey> keys;
  for (const Value& item : list) {
    const std::optional<std::string> id = id_of(item);
    keys.emplace_back(id, seen[id]++);
  }
  return keys;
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

/// A position in the compared values: its path with and without subscripts.
struct Place {
  std::string path;
  std::string shape;

  [[nodiscard]] Place field(std::string_view name) const {
    return {field_path(path, name), field_path(shape, name)};
  }

  [[nodiscard]] Place item(const Value::List& list, std::size_t index) const {
    return {entry_path(path, list, index), shape + "[]"};
  }
};

class Differ {
 public:
  FieldDiff result;
  bool is_dynamic = false;  ///< whether a key that one side lacks is data, and not layout

  void compare(const Value* base, const Value* head, const Place& place) {
    if (base == nullptr || head == nullptr) {
      report(base, head, place);
      return;
    }
    if (is_dynamic && base->as<Value::Record>() != nullptr &&
        head->as<Value::Record>() != nullptr) {
      compare_dynamic_records(*base->as<Value::Record>(), *head->as<Value::Record>(), place);
    } else if (share_a_field(*base, *head)) {
      compare_records(*base, *head, place);
    } else if (base->as<Value::List>() != nullptr && head->as<Value::List>() != nullptr) {
      compare_lists(*base->as<Value::List>(), *head->as<Value::List>(), place);
    } else if (is_dynamic ? *base != *head && !are_close(*base, *head, 0.0)
                          : texts_differ(*base, *head)) {
      report(base, head, place);
    }
  }

 private:
  void report(const Value* base, const Value* head, const Place& place) {
    const auto copy = [](const Value* side) {
      return side != nullptr ? std::optional(*side) : std::nullopt;
    };
    result.changes.push_back({place.path, {}, copy(base), copy(head)});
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

  void compare_dynamic_records(const Value::Record& base, const Value::Record& head,
                               const Place& place) {
    std::map<std::string_view, std::pair<const Value*, const Value*>> fields;
    for (const auto& [name, value] : base) {
      fields[name].first = &value;
    }
    for (const auto& [name, value] : head) {
      fields[name].second = &value;
    }
    for (const auto& [name, sides] : fields) {
      compare(sides.first, sides.second, place.field(name));
    }
  }

  void compare_lists(const Value::List& base, const Value::List& head, const Place& place) {
    const std::vector<PairingKey> base_keys = pairing_keys(base);
    const std::vector<PairingKey> head_keys = pairing_keys(head);
    std::map<PairingKey, std::size_t> unpaired;
    for (std::size_t index = 0; index < head.size(); ++index) {
      unpaired.emplace(head_keys[index], index);
    }
    const std::size_t changes_before = result.changes.size();
    for (std::size_t index = 0; index < base.size(); ++index) {
      const auto match = unpaired.extract(base_keys[index]);
      compare(&base[index], match ? &head[match.mapped()] : nullptr, place.item(base, index));
    }
    for (std::size_t index = 0; index < head.size(); ++index) {
      if (unpaired.contains(head_keys[index])) {
        report(nullptr, &head[index], place.item(head, index));
      }
    }
    if (result.changes.size() == changes_before && base_keys != head_keys && !is_dynamic) {
      const Value base_order = ids_in(base);
      const Value head_order = ids_in(head);
      report(&base_order, &head_order, place.field("(order)"));
    }
  }

  static Value ids_in(const Value::List& list) {
    Value::List ids;
    for (const Value& item : list) {
      ids.push_back(id_of(item) ? *item.field("id") : Value{});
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
  differ.compare(&base, &head, {path, path});
  return std::move(differ.result);
}

FieldDiff diff_documents(const Document& base, const Document& head, const std::string& path) {
  const auto value_of = [](const Document& side) {
    return side.bytes.empty() ? Value{} : decode(side);
  };
  const Value before = value_of(base);
  const Value after = value_of(head);
  Differ differ{.is_dynamic = base.type.kind == TypeKind::dynamic};
  differ.compare(&before, &after, {path, path});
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
        differ.is_dynamic = section.state.type.kind == TypeKind::dynamic;
        differ.compare(&base_state, &head_state, {section.name, section.name});
      }
    }
  }
  return std::move(differ.result);
}

std::string change_text(const FieldChange& change) {
  if (const std::optional<std::int64_t> draws = change.draws) {
    const std::int64_t count = *draws < 0 ? -*draws : *draws;
    return change.path + " " + std::to_string(count) + (count == 1 ? " draw" : " draws") +
           (*draws < 0 ? " fewer" : " more");
  }
  const bool read_alike =
      change.base && change.head && to_text(*change.base) == to_text(*change.head);
  // Long texts are shown from a little before their first difference.
  constexpr std::size_t max_length = 60;
  std::size_t same = 0;
  if (change.base && change.head && !read_alike) {
    const std::string base = to_text(*change.base);
    const std::string head = to_text(*change.head);
    same = static_cast<std::size_t>(std::ranges::mismatch(base, head).in1 - base.begin());
  }
  const auto side = [&](const std::optional<Value>& value) {
    std::string text = value ? to_text(*value) : "(absent)";
    if (same >= max_length) {
      text = "..." + text.substr(same - max_length / 3);
    }
    if (read_alike && value->as<std::string>() != nullptr) {
      text = '"' + text + '"';
    }
    return text.size() > max_length ? text.substr(0, max_length) + "..." : text;
  };
  return change.path + " " + side(change.base) + " -> " + side(change.head);
}

std::string entry_path(const std::string& path, const Value::List& list, std::size_t index) {
  const std::optional<std::string> id = id_of(list[index]);
  return id ? path + "[id=" + *id + "]" : item_path(path, index);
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
