#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "core/base/trig.h"
#include "replayer/traces/json_values.h"
#include "replayer/traces/trace_names.h"

namespace lockstep::json {

/// Far enough for any game, and near enough that squares and differences stay finite.
inline float as_float(double number) { return static_cast<float>(std::clamp(number, -1e18, 1e18)); }

/// Returns the id under which an entity is observed, unless another list has taken it.
inline EntityId entity_id(const Id& id) {
  const bool fits = id.kind != Id::Kind::text && id.number >= 0 && id.number < first_hashed_id;
  return fits ? EntityId{static_cast<std::uint32_t>(id.number)} : hashed_id(id.to_text());
}

/// Finds the objects of a line that have an `id` and a position, and observes them as entities.
class EntityFinder {
 public:
  bool z_is_up = false;

  /// Adds the entities under one key of a line.
  void search(std::string_view key, element value, Observation& seen) {
    path_ = key;
    search_in(value, key, seen);
  }

  /// Ends a line.
  void finish(Observation& seen) {
    std::ranges::stable_sort(seen.entities, {}, &ObservedEntity::id);
    std::ranges::stable_sort(seen.details, {}, &ObservedDetails::id);
    taken_.clear();
  }

  /// Reads `position`, `pos`, or `x` with `y` or `z`. Returns x and z on the plan, and the height.
  [[nodiscard]] std::optional<std::pair<Vec2, float>> position_of(object record) const {
    const auto nested = first_of(record, {"position", "pos"});
    const auto [x, y, z, unused] = nested ? components_of(*nested) : components_of(record);
    if (!x || !(y || z)) {
      return std::nullopt;
    }
    const bool y_is_on_plan = !z || (z_is_up && y);
    return std::pair(Vec2{*x, y_is_on_plan ? *y : *z}, (y_is_on_plan ? z : y).value_or(0.0F));
  }

 private:
  using Components = std::array<std::optional<float>, 4>;
  using Keys = std::initializer_list<std::string_view>;

  static std::optional<element> first_of(object record, Keys keys) {
    for (const std::string_view key : keys) {
      if (const auto value = member(record, key)) {
        return value;
      }
    }
    return std::nullopt;
  }

  static std::optional<float> number_in(std::optional<element> value) {
    const auto number = value ? as<double>(*value) : std::nullopt;
    return number ? std::optional(as_float(*number)) : std::nullopt;
  }

  static Name name_in(object record, Keys keys) {
    const auto value = first_of(record, keys);
    return value ? short_name(id_in(*value).to_text()) : Name{};
  }

  static Components components_of(object record) {
    Components parts;
    for (const auto [key, value] : record) {
      if (key.size() == 1 && key[0] >= 'w' && key[0] <= 'z') {
        parts[(key[0] - 'w' + 3) % 4] = number_in(value);
      }
    }
    return parts;
  }

  static Components components_of(element value) {
    Components parts;
    if (const auto list = as<array>(value); list && list->size() <= parts.size()) {
      std::transform(list->begin(), list->end(), parts.begin(), number_in);
    }
    const auto record = as<object>(value);
    return record ? components_of(*record) : parts;
  }

  [[nodiscard]] std::optional<ObservedRotation> rotation_of(object record) const {
    const auto value = member(record, "rotation");
    const auto [x, y, z, w] = value ? components_of(*value) : Components{};
    if (!x || !y || !z || !w) {
      return std::nullopt;
    }
    // Swapping two axes mirrors the world, and so reverses every turn.
    return z_is_up ? ObservedRotation{-*x, -*z, -*y, *w} : ObservedRotation{*x, *y, *z, *w};
  }

  /// `list` is the nearest key above.
  void search_in(element value, std::string_view list, Observation& seen) {
    const std::size_t length = path_.size();
    if (const auto record = as<object>(value)) {
      const Id id = id_of(value);
      if (const auto position = id ? position_of(*record) : std::nullopt) {
        add(*record, claim(id, list), *position, list, seen);
      }
      for (const auto [key, part] : *record) {
        if (part.is_object() || part.is_array()) {
          path_.append(".").append(key);
          search_in(part, key, seen);
          path_.resize(length);
        }
      }
    } else if (const auto items = as<array>(value)) {
      std::size_t unnamed = 0;
      for (const element item : *items) {
        const Id id = id_of(item);
        if (item.is_object() || item.is_array()) {
          path_.append(id ? "[id=" + id.to_text() : "[" + std::to_string(unnamed)).append("]");
          search_in(item, list, seen);
          path_.resize(length);
        }
        unnamed += id ? 0 : 1;
      }
    }
  }

  /// Once two lists have used one id, the later one's entities are known by their paths.
  EntityId claim(const Id& id, std::string_view list) {
    if (!clashing_lists_.contains(list)) {
      if (const auto [own, is_free] = taken_.insert(entity_id(id)); is_free) {
        return *own;
      }
      clashing_lists_.emplace(list);
    }
    EntityId hashed = hashed_id(path_);
    while (!taken_.insert(hashed).second) {
      hashed = hashed_id(path_ + std::to_string(taken_.size() + index_of(hashed)));
    }
    return hashed;
  }

  void add(object record, EntityId id, std::pair<Vec2, float> position, std::string_view list,
           Observation& seen) const {
    const auto number = [&](Keys keys) { return number_in(first_of(record, keys)); };
    const Name kind = name_in(record, {"kind"});
    const Name form = name_in(record, {"form"});
    const float diameter = 2 * number({"radius"}).value_or(0.0F);
    const std::optional<ObservedRotation> turn = rotation_of(record);
    const Vec2 forward = turn ? Vec2{2 * (turn->x * turn->z + turn->w * turn->y),
                                     1 - 2 * (turn->x * turn->x + turn->y * turn->y)}
                              : Vec2{0.0F, 1.0F};
    seen.entities.push_back({.id = id,
                             .form = form == "vehicle"  ? Form::vehicle
                                     : form == "object" ? Form::object
                                                        : Form::character,
                             .kind = kind != Name{} ? kind : short_name(list),
                             .class_ = name_in(record, {"class", "type"}),
                             .role = name_in(record, {"role"}),
                             .mode = name_in(record, {"mode", "state"}),
                             .position = position.first,
                             .y = position.second,
                             .heading = number({"heading"}).value_or(heading_of(forward)),
                             .speed = number({"speed"}).value_or(0.0F),
                             .length = number({"length"}).value_or(diameter),
                             .width = number({"width"}).value_or(diameter),
                             .health = number({"health", "hp"}).value_or(0.0F)});
    seen.details.push_back({id, turn, number({"height"}).value_or(0.0F), {}, path_});
  }

  std::string path_;
  std::unordered_set<EntityId> taken_;  ///< on this line
  std::set<std::string, std::less<>> clashing_lists_;
};

}  // namespace lockstep::json
