#include "replayer/compare/entity_records.h"

#include <algorithm>
#include <set>

#include "core/contract/field_diff.h"
#include "replayer/frames/frame_source.h"

namespace lockstep {
namespace {

/// The records of one place in a layout, such as `sim.units[]`, whose ids are plain integers.
using PlainIdRecords = std::vector<std::pair<std::string, EntityId>>;

bool has_entity_records(const Type& type) {
  for (std::size_t index = 0; index < type.children.size(); ++index) {
    const bool is_id = type.kind == TypeKind::record && type.names[index] == "id";
    if (is_id ? type.children[index].is_entity_id() : has_entity_records(type.children[index])) {
      return true;
    }
  }
  return false;
}

struct RecordCollector {
  EntityRecords marked;
  std::map<const Type*, PlainIdRecords> plain;

  void walk(const Type& type, const Value& value, const std::string& path) {
    const auto* list = value.as<Value::List>();
    const auto* record = value.as<Value::Record>();
    if (type.kind == TypeKind::optional) {
      walk(type.children[0], value, path);
    } else if (type.kind == TypeKind::list && list != nullptr) {
      for (std::size_t index = 0; !type.children[0].children.empty() && index < list->size();
           ++index) {
        walk(type.children[0], (*list)[index], entry_path(path, *list, index));
      }
    } else if (record != nullptr && type.kind != TypeKind::dynamic) {
      for (const auto& [name, field] : *record) {
        const Type* child = layout_of_field(type, name);
        if (child == nullptr) {
          continue;
        }
        if (const auto* id = field.as<std::int64_t>(); id != nullptr && name == "id") {
          const EntityId entity{static_cast<std::uint32_t>(*id)};  // as a game would narrow it
          plain[&type].emplace_back(path, entity);
          if (child->is_entity_id() && entity != EntityId::none) {
            marked.emplace(path, entity);
          }
        } else if (!child->children.empty()) {
          walk(*child, field, field_path(path, name));
        }
      }
    }
  }
};

/// A list counts if most of its ids are observed. Of two that share an id, as players and units
/// may, the one with more entities has it.
EntityRecords best_matches(const std::map<const Type*, PlainIdRecords>& lists,
                           const Observation& seen) {
  std::set<EntityId> observed;
  for (const ObservedEntity& entity : seen.entities) {
    observed.insert(entity.id);
  }
  std::multimap<std::size_t, PlainIdRecords, std::greater<>> ranked;
  for (auto [type, records] : lists) {
    const std::size_t others =
        std::erase_if(records, [&](const auto& each) { return !observed.contains(each.second); });
    if (const std::size_t count = records.size(); count >= others) {
      ranked.emplace(count, std::move(records));
    }
  }
  EntityRecords found;
  std::map<EntityId, std::size_t> claims;
  for (const auto& [count, records] : ranked) {
    for (const auto& [path, id] : records) {
      if (claims.emplace(id, count).first->second == count) {
        found.emplace(path, id);
      }
    }
  }
  return 2 * claims.size() >= observed.size() ? found : EntityRecords{};
}

}  // namespace

EntityRecords find_entity_records(const Header& header, const Keyframe& keyframe) {
  const Observation seen = observation_in(keyframe, header);
  EntityRecords found;
  for (const ObservedDetails& details : seen.details) {
    if (!details.record.empty()) {
      found.emplace(details.record, details.id);
    }
  }
  if (!header.is_trace) {
    RecordCollector collector;
    bool is_declared = !found.empty();
    for (std::size_t index = 0; index < keyframe.sections.size(); ++index) {
      const auto& [name, type] = header.sections[index];
      if (const Bytes& bytes = keyframe.sections[index]; !bytes.empty()) {
        collector.walk(type, decode(type, bytes), name);
        is_declared = is_declared || has_entity_records(type);
      }
    }
    found.merge(is_declared ? collector.marked : best_matches(collector.plain, seen));
  }
  for (const ObservedEntity& entity : seen.entities) {
    for (const char* list : {"observation.entities[id=", "observation.details[id="}) {
      found.emplace(list + std::to_string(index_of(entity.id)) + "]", entity.id);
    }
  }
  return found;
}

std::optional<EntityId> entity_at(const EntityRecords& records, std::string_view path) {
  for (std::size_t end = path.size(); end != 0 && end != std::string_view::npos;
       end = path.find_last_of(".[", end - 1)) {
    if (const auto found = records.find(path.substr(0, end)); found != records.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
