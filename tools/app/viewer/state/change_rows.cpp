// The rows of the Differences tab.

#include <set>

#include "core/contract/dynamic_value.h"
#include "replayer/compare/common_field_diff.h"
#include "replayer/compare/entity_records.h"
#include "tools/app/viewer/state/field_rows.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t max_changes = 100;

/// A trace's observation may hold ignored fields, so only its state is compared.
FieldDiff diff_traces(const ComparedFrames& frames) {
  const auto state_of = [](const FrameState& side) {
    return Document{side.header->sections[0].type, side.frame.sections[0]};
  };
  FieldDiff diff = diff_documents(state_of(*frames.ghost), state_of(frames.run), {});
  std::erase_if(diff.changes, [&](const FieldChange& change) {
    return change.base && change.head && are_close(*change.base, *change.head, frames.epsilon);
  });
  if (!diff.changes.empty()) {
    EntityRecords records = find_entity_records(*frames.run.header, frames.run.frame);
    records.merge(find_entity_records(*frames.ghost->header, frames.ghost->frame));
    for (FieldChange& change : diff.changes) {
      if (const std::optional<EntityId> entity = entity_at(records, change.path)) {
        change.entity = index_of(*entity);
      }
    }
  }
  return diff;
}

FieldRow row_of(const FieldChange& change) {
  FieldRow row =
      row_of_values(change.head ? &*change.head : nullptr, change.base ? &*change.base : nullptr);
  const std::string& path = row.path = change.path;
  const std::size_t id = path.rfind("[id=");
  const std::size_t split = id == std::string::npos ? path.rfind('.') : path.find(']', id) + 1;
  row.group = split == std::string::npos ? "" : path.substr(0, split);
  row.name = split == std::string::npos ? path
             : split < path.size()      ? path.substr(split + (path[split] == '.' ? 1 : 0))
                                        : "(all)";
  if (change.entity) {
    row.entity = static_cast<EntityId>(*change.entity);
  }
  // The chart knows the observation's counters and further values by name, and not by position.
  if (path.starts_with("observation.") && path.ends_with("].value")) {
    row.kind = RowKind::text;
  }
  row.differs = true;
  return row;
}

}  // namespace

void add_changes(const ComparedFrames& frames, DetailsResponse& details) {
  if (!frames.has_both_states()) {
    return;
  }
  const FrameState& run = frames.run;
  const FieldDiff diff = run.header->is_trace
                             ? diff_traces(frames)
                             : CommonFieldDiff(*frames.ghost->header, *run.header)
                                   .compare(run.tick, frames.ghost->frame, run.frame)
                                   .fields;
  std::set<EntityId> differing;
  for (const FieldChange& change : diff.changes) {
    if (details.changes.size() < max_changes) {
      details.changes.push_back(row_of(change));
    }
    if (change.entity) {
      differing.insert(static_cast<EntityId>(*change.entity));
    }
  }
  constexpr const char* unshared = "Not compared: in one layout only";
  for (const std::string& shape : diff.only_in_head) {
    details.changes.push_back(
        {.group = unshared, .name = shape, .run = "present", .ghost = "absent"});
  }
  for (const std::string& shape : diff.only_in_base) {
    details.changes.push_back(
        {.group = unshared, .name = shape, .run = "absent", .ghost = "present"});
  }
  details.compared = true;
  details.change_count = diff.changes.size();
  details.unshared_count = diff.only_in_head.size() + diff.only_in_base.size();
  details.differing.assign(differing.begin(), differing.end());
}

}  // namespace lockstep::viewer
