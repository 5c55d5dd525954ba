#include "tools/app/viewer/state/field_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/contract/dynamic_value.h"
#include "replayer/compare/entity_records.h"
#include "tools/app/viewer/state/state_tree.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t max_fields = 2000;
constexpr std::size_t max_value_length = 400;
constexpr std::uint32_t parts_per_page = 200;
/// A part with more values than this gets one row, from which it is opened.
constexpr std::size_t max_spread_in_entity = 200;
constexpr std::size_t max_spread_in_listing = 12;

std::size_t count_parts(const Value& value) {
  const auto* list = value.as<Value::List>();
  const auto* record = value.as<Value::Record>();
  return list != nullptr ? list->size() : record != nullptr ? record->size() : 0;
}

std::size_t count_values(const Value& value) {
  std::size_t count = 0;
  if (const auto* list = value.as<Value::List>()) {
    std::ranges::for_each(*list, [&](const Value& item) { count += count_values(item); });
  } else if (const auto* record = value.as<Value::Record>()) {
    std::ranges::for_each(*record, [&](const auto& field) { count += count_values(field.value); });
  }
  return std::max<std::size_t>(count, 1);
}

std::optional<std::string> cell_text(const Value* value) {
  if (value == nullptr) {
    return std::nullopt;
  }
  if (const std::size_t count = count_parts(*value); count > 0) {
    return fmt::format("{} {}{}", count, value->as<Value::List>() != nullptr ? "item" : "field",
                       count == 1 ? "" : "s");
  }
  const std::string text = to_text(*value);
  return text.size() > max_value_length ? text.substr(0, max_value_length) + "..." : text;
}

/// The values at one path; null in a run that lacks it.
struct PairedPart {
  std::string path;
  const Value* run = nullptr;
  const Value* ghost = nullptr;

  [[nodiscard]] std::size_t largest(std::size_t (*measure)(const Value&)) const {
    return std::max(run != nullptr ? measure(*run) : 0, ghost != nullptr ? measure(*ghost) : 0);
  }

  [[nodiscard]] std::vector<PairedPart> parts() const {
    std::vector<PairedPart> all;
    std::unordered_map<std::string, std::size_t> places;
    for (const auto side : {&PairedPart::run, &PairedPart::ghost}) {
      if (this->*side == nullptr) {
        continue;
      }
      for_each_part(*(this->*side), path, [&](const std::string& at, const Value& part) {
        const auto [place, is_new] = places.try_emplace(at, all.size());
        PairedPart& paired = is_new ? all.emplace_back(PairedPart{at}) : all[place->second];
        paired.*side = paired.*side != nullptr ? paired.*side : &part;
      });
    }
    return all;
  }
};

/// Decodes both frames, and collects rows from them.
class RowCollector {
 public:
  RowCollector(const ComparedFrames& frames, std::size_t max_spread)
      : frames_(frames),
        max_spread_(max_spread),
        run_(decode_state(frames.run)),
        ghost_(frames.ghost != nullptr ? decode_state(*frames.ghost) : Value{}) {}

  [[nodiscard]] PairedPart at(const std::string& path) const {
    return {path, part_at(run_, {}, path),
            frames_.ghost != nullptr ? part_at(ghost_, {}, path) : nullptr};
  }

  /// Adds a row for each value of a small part, and one row for a large one.
  void add(const PairedPart& part, const std::string& group, bool may_spread = true) {
    if (records.contains(part.path)) {
      may_spread = false;  // it has a heading of its own, or belongs to another entity
    }
    if (may_spread && part.largest(count_parts) > 0 && part.largest(count_values) <= max_spread_) {
      for (const PairedPart& each : part.parts()) {
        add(each, group);
      }
    } else if (rows.size() < max_fields) {
      FieldRow& row = rows.emplace_back(row_of_values(part.run, part.ghost));
      row.group = group;
      row.name = part.path.substr(group.size());
      row.name.erase(0, !group.empty() && row.name.starts_with('.') ? 1 : 0);
      row.path = part.path;
      row.differs = differs(part);
    }
  }

  EntityRecords records;
  std::vector<FieldRow> rows;

 private:
  [[nodiscard]] bool differs(const PairedPart& part) const {
    if (!frames_.has_both_states() &&
        (frames_.ghost == nullptr || !is_within(part.path, observation_root))) {
      return false;
    }
    if (part.run == nullptr || part.ghost == nullptr) {
      return true;
    }
    if (count_parts(*part.run) == 0 || count_parts(*part.ghost) == 0) {
      return frames_.run.header->is_trace
                 ? *part.run != *part.ghost && !are_close(*part.run, *part.ghost, frames_.epsilon)
                 : to_text(*part.run) != to_text(*part.ghost);
    }
    const auto part_differs = [this](const PairedPart& each) { return differs(each); };
    return *part.run != *part.ghost && std::ranges::any_of(part.parts(), part_differs);
  }

  const ComparedFrames& frames_;
  std::size_t max_spread_;
  Value run_;
  Value ghost_;
};

}  // namespace

FieldRow row_of_values(const Value* run, const Value* ghost) {
  const PairedPart part{{}, run, ghost};
  const auto is_number = [](const Value* value) { return value != nullptr && number_in(*value); };
  return {.kind = part.largest(count_parts) > 0        ? RowKind::parts
                  : is_number(run) || is_number(ghost) ? RowKind::number
                                                       : RowKind::text,
          .run = cell_text(run),
          .ghost = cell_text(ghost)};
}

std::vector<FieldRow> fields_of(const ComparedFrames& frames, EntityId entity) {
  RowCollector collector(frames, max_spread_in_entity);
  collector.records = find_entity_records(*frames.run.header, frames.run.frame);
  if (frames.ghost != nullptr) {
    collector.records.merge(find_entity_records(*frames.ghost->header, frames.ghost->frame));
  }
  std::vector<std::string> own;
  for (const auto& [path, id] : collector.records) {
    if (id == entity) {
      own.push_back(path);
    }
  }
  // The observation comes first, with an entity before its details; then the sections in order.
  const std::vector<PairedPart> roots = collector.at({}).parts();
  std::ranges::stable_sort(own, {}, [&](const std::string& path) {
    const auto holds = [&](const PairedPart& root) { return is_within(path, root.path); };
    return std::pair(std::ranges::find_if(roots, holds) - roots.begin(),
                     is_within(path, "observation.details"));
  });
  for (const std::string& path : own) {
    for (const PairedPart& part : collector.at(path).parts()) {
      if (part.path != field_path(path, "id")) {
        collector.add(part, path);
      }
    }
  }
  return std::move(collector.rows);
}

StateListing list_state(const ComparedFrames& frames, const std::string& path,
                        std::uint32_t first) {
  RowCollector collector(frames, max_spread_in_listing);
  const std::vector<PairedPart> parts = collector.at(path).parts();
  StateListing listing{path, first, parts_per_page, parts.size()};
  for (std::size_t index = first; index < parts.size() && index - first < parts_per_page; ++index) {
    collector.add(parts[index], path, !parts[index].path.ends_with(']'));
  }
  listing.rows = std::move(collector.rows);
  return listing;
}

}  // namespace lockstep::viewer
