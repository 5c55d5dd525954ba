#include "replayer/compare/common_field_diff.h"

#include <algorithm>

#include "replayer/compare/entity_records.h"
#include "replayer/compare/random_streams.h"
#include "replayer/frames/frame_source.h"

namespace lockstep {
namespace {

std::optional<std::size_t> find_section(const Header& header, const std::string& name) {
  for (std::size_t index = 0; index < header.sections.size(); ++index) {
    if (header.sections[index].name == name) {
      return index;
    }
  }
  return std::nullopt;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

Snapshot snapshot_of(const std::string& name, const Document& state) {
  return state.bytes.empty() ? Snapshot{} : Snapshot{{name, state}};
}

/// Says whose each changed field is, if one side knows, and labels that side's entities.
void name_entities(const Header& header, const Keyframe& keyframe, Divergence& found) {
  const EntityRecords records = find_entity_records(header, keyframe);
  for (FieldChange& change : found.fields.changes) {
    if (const std::optional<EntityId> id = entity_at(records, change.path); id && !change.entity) {
      change.entity = index_of(*id);
    }
  }
  for (const ObservedEntity& entity : observation_in(keyframe, header).entities) {
    std::string label(entity.kind.view());
    label.append(entity.class_ == Name{} ? "" : " ").append(entity.class_.view());
    found.entities.emplace(index_of(entity.id), std::move(label));
  }
}

/// Diffs the observations if no field of the state differs, and names streams and entities.
void add_observations(const Header& base_header, const Keyframe& base, const Header& head_header,
                      const Keyframe& head, Divergence& found) {
  if (found.fields.changes.empty()) {
    const auto value_of = [](const Header& header, const Keyframe& keyframe) {
      Value seen = decode_observation(header.observation_type, keyframe.observation);
      if (auto* fields = std::get_if<Value::Record>(&seen.held);
          fields != nullptr && seen.field("details") == nullptr) {
        fields->push_back({"details", {Value::List{}}});
      }
      return seen;
    };
    found.fields.changes =
        diff_values(value_of(base_header, base), value_of(head_header, head), "observation")
            .changes;
  }
  if (!found.fields.changes.empty()) {
    count_draws(found.fields.changes, base_header, base, head_header, head);
    name_entities(head_header, head, found);
    name_entities(base_header, base, found);
  }
}

}  // namespace

Divergence diff_keyframes(Tick tick, const Header& base_header, const Keyframe& base,
                          const Header& head_header, const Keyframe& head) {
  Divergence found{
      .tick = tick,
      .fields_tick = tick,
      .fields = diff_snapshots(snapshot_in(base, base_header), snapshot_in(head, head_header))};
  add_observations(base_header, base, head_header, head, found);
  return found;
}

CommonFieldDiff::CommonFieldDiff(const Header& base, const Header& head)
    : base_(base), head_(head) {
  for (std::size_t index = 0; index < base.sections.size(); ++index) {
    const auto& [name, type] = base.sections[index];
    const std::optional<std::size_t> match = find_section(head, name);
    if (!match) {
      layout_.only_in_base.push_back(name);
      continue;
    }
    const Type& other = head.sections[*match].type;
    Pair pair{name, {index, {type, other, name}}, {*match, {other, type, name}}};
    pair.same_type = pair.base.projection.type() == pair.head.projection.type();
    append(layout_.only_in_base, pair.base.projection.dropped());
    append(layout_.only_in_head, pair.head.projection.dropped());
    pairs_.push_back(std::move(pair));
  }
  for (const SectionLayout& section : head.sections) {
    if (!find_section(base, section.name)) {
      layout_.only_in_head.push_back(section.name);
    }
  }
}

std::vector<FieldChange> CommonFieldDiff::changes_in(const Pair& pair, const Keyframe& base,
                                                     const Keyframe& head) {
  Bytes base_bytes = pair.base.projection.apply(base.sections[pair.base.index]).bytes;
  Bytes head_bytes = pair.head.projection.apply(head.sections[pair.head.index]).bytes;
  if (pair.same_type && base_bytes == head_bytes) {
    return {};
  }
  const Document before{pair.base.projection.type(), std::move(base_bytes)};
  const Document after{pair.head.projection.type(), std::move(head_bytes)};
  if (!pair.same_type && !before.bytes.empty() && !after.bytes.empty() &&
      decode(before) == decode(after)) {
    return {};  // such as with a wider integer or one more enumerator
  }
  return diff_snapshots(snapshot_of(pair.name, before), snapshot_of(pair.name, after)).changes;
}

Divergence CommonFieldDiff::compare(Tick tick, const Keyframe& base, const Keyframe& head) const {
  Divergence found{.tick = tick, .fields_tick = tick, .fields = layout_};
  std::vector<FieldChange>& changes = found.fields.changes;
  for (const Pair& pair : pairs_) {
    if (const std::vector<FieldChange> more = changes_in(pair, base, head); !more.empty()) {
      found.sections.push_back(pair.name);
      append(changes, more);
    }
  }
  if (changes.empty() && base.observation == head.observation) {
    return found;
  }
  if (changes.empty()) {
    found.sections = {"observation"};
  }
  add_observations(base_, base, head_, head, found);
  return found;
}

}  // namespace lockstep
