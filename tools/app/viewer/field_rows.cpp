#include "tools/app/viewer/field_rows.h"

#include <algorithm>
#include <set>

#include "replayer/compare/common_field_diff.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t max_changes = 100;
constexpr std::size_t max_fields = 2000;
constexpr std::size_t max_value_length = 400;

std::string cut_short(const std::string& text) {
  return text.size() > max_value_length ? text.substr(0, max_value_length) + "..." : text;
}

bool has_parts(const Value& value) {
  const auto* list = value.as<Value::List>();
  return list != nullptr ? std::ranges::any_of(*list, has_parts)
                         : value.as<Value::Record>() != nullptr;
}

/// Calls `visit` with the path and the value of each field or item.
template <class Visit>
void for_each_part(const Value& value, const std::string& path, const Visit& visit) {
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, part] : *record) {
      visit(field_path(path, name), part);
    }
  } else if (const auto* list = value.as<Value::List>()) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      visit(entry_path(path, *list, index), (*list)[index]);
    }
  }
}

/// Collects one entity's fields from several frame states into the same rows.
class FieldCollector {
 public:
  using Column = std::optional<std::string> FieldRow::*;

  explicit FieldCollector(EntityId entity) : entity_(entity) {}

  void gather(const FrameState& state, Column column) {
    column_ = column;
    search(decode_observation(state.header->observation_type, state.frame.observation),
           "observation");
    for (std::size_t index = 0; index < state.frame.sections.size(); ++index) {
      if (const Bytes& bytes = state.frame.sections[index]; !bytes.empty()) {
        const SectionLayout& section = state.header->sections[index];
        search(decode(section.type, bytes), section.name);
      }
    }
  }

  std::vector<FieldRow> rows;

 private:
  void search(const Value& value, const std::string& path) {
    if (const Value* id = value.field("id"); id == nullptr) {
      if (has_parts(value)) {
        for_each_part(value, path, [&](const auto& at, const Value& part) { search(part, at); });
      }
    } else if (*id == Value{std::int64_t{index_of(entity_)}}) {
      add(value, path, {});
    } else {
      for (const auto& [name, part] : *value.as<Value::Record>()) {
        if (has_parts(part)) {
          search(part, field_path(path, name));
        }
      }
    }
  }

  void add(const Value& value, const std::string& group, const std::string& name) {
    if (has_parts(value)) {
      for_each_part(value, name, [&](const auto& at, const Value& part) { add(part, group, at); });
    } else if (name != "id" && rows.size() < max_fields) {
      const auto [place, is_new] = places_.try_emplace({group, name}, rows.size());
      if (is_new) {
        rows.push_back({group, name, entity_});
      }
      rows[place->second].*column_ = to_text(value);
    }
  }

  EntityId entity_;
  Column column_ = nullptr;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;  ///< in `rows`
};

FieldRow row_of(const FieldChange& change) {
  const auto text = [](const std::optional<Value>& value) {
    return value ? std::optional(cut_short(to_text(*value))) : std::nullopt;
  };
  const std::string& path = change.path;
  const std::size_t id = path.rfind("[id=");
  const std::size_t split = id == std::string::npos ? path.rfind('.') : path.find(']', id) + 1;
  return {path.substr(0, split),
          split < path.size() ? path.substr(split + 1) : "(all)",
          static_cast<EntityId>(change.entity.value_or(0)),
          text(change.head),
          text(change.base),
          true};
}

}  // namespace

std::vector<FieldRow> fields_of(EntityId entity, const FrameState& run, const FrameState* ghost) {
  FieldCollector collector(entity);
  collector.gather(run, &FieldRow::run);
  if (ghost != nullptr) {
    collector.gather(*ghost, &FieldRow::ghost);
  }
  const bool both_states =
      ghost != nullptr && !run.frame.sections.empty() && !ghost->frame.sections.empty();
  for (FieldRow& row : collector.rows) {
    const bool comparable =
        both_states || (ghost != nullptr && row.group.starts_with("observation."));
    row.differs = comparable && row.run != row.ghost;
    for (std::optional<std::string>* value : {&row.run, &row.ghost}) {
      if (*value) {
        *value = cut_short(**value);
      }
    }
  }
  return std::move(collector.rows);
}

void add_changes(const FrameState& run, const FrameState& ghost, DetailsResponse& details) {
  if (run.frame.sections.empty() || ghost.frame.sections.empty()) {
    return;
  }
  const FieldDiff diff =
      CommonFieldDiff(*ghost.header, *run.header).compare(run.tick, ghost.frame, run.frame).fields;
  std::set<EntityId> differing;
  for (const FieldChange& change : diff.changes) {
    if (details.changes.size() < max_changes) {
      details.changes.push_back(row_of(change));
    }
    if (change.entity) {
      differing.insert(static_cast<EntityId>(*change.entity));
    }
  }
  for (const std::string& shape : diff.only_in_head) {
    details.changes.push_back({"layout", shape, {}, "present", std::nullopt, true});
  }
  for (const std::string& shape : diff.only_in_base) {
    details.changes.push_back({"layout", shape, {}, std::nullopt, "present", true});
  }
  details.compared = true;
  details.change_count = diff.changes.size() + diff.only_in_head.size() + diff.only_in_base.size();
  details.differing.assign(differing.begin(), differing.end());
}

}  // namespace lockstep::viewer
