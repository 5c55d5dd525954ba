#include "replayer/compare/divergence.h"

#include <algorithm>

namespace lockstep {
namespace {

bool contains(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

std::vector<std::string> differing_parts(const TickHashes& base, const TickHashes& head) {
  std::vector<std::string> parts;
  if (base.sim != head.sim) {
    parts.emplace_back("sim");
  }
  if (base.ai != head.ai) {
    parts.emplace_back("ai");
  }
  if (parts.empty() && base.observation != head.observation) {
    parts.emplace_back("observation");
  }
  return parts;
}

void name_entities(const Value& observation, std::map<std::int64_t, std::string>& names) {
  const Value* entities = observation.field("entities");
  if (entities == nullptr || entities->as<Value::List>() == nullptr) {
    return;
  }
  for (const Value& entity : *entities->as<Value::List>()) {
    const Value* id = entity.field("id");
    const Value* kind = entity.field("kind");
    const Value* class_name = entity.field("class");
    if (id != nullptr && id->as<std::int64_t>() != nullptr && kind != nullptr &&
        class_name != nullptr) {
      const std::string what = to_text(*class_name);
      names.emplace(*id->as<std::int64_t>(), to_text(*kind) + (what.empty() ? "" : " ") + what);
    }
  }
}

void DivergenceFinder::compare(const TickRecord& recorded, const Run& run) {
  const bool checkpoint = !recorded.section_hashes.empty() && !sections_named_;
  const auto differing =
      checkpoint ? differing_sections(recorded, run) : std::vector<std::string>{};
  if (!divergence_) {
    if (recorded.hashes == run.hashes() && differing.empty()) {
      return;
    }
    // The next checkpoint names the sections within these parts.
    divergence_ = {.tick = recorded.tick,
                   .sections = differing_parts(recorded.hashes, run.hashes())};
  }
  if (checkpoint) {
    narrow_sections(differing);
  }
  if (!divergence_->visible_tick && recorded.hashes.observation != run.hashes().observation) {
    divergence_->visible_tick = recorded.tick;
  }
  // A new field differs from tick 0 and has no old value, so go on looking for one that has.
  if (recorded.keyframe && divergence_->fields.changes.empty()) {
    diff_keyframe(*recorded.keyframe, run);
  }
}

bool DivergenceFinder::finished() const {
  return divergence_ && divergence_->visible_tick && divergence_->fields_tick &&
         (!divergence_->fields.changes.empty() ||
          divergence_->fields_tick >= divergence_->visible_tick);
}

std::vector<std::string> DivergenceFinder::differing_sections(const TickRecord& recorded,
                                                              const Run& run) const {
  const std::vector<SectionLayout>& known = header_.sections;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < known.size(); ++index) {
    if (recorded.section_hashes[index] != run.section_hash(known[index].name)) {
      names.push_back(known[index].name);
    }
  }
  for (const SectionHash& section : run.sections()) {
    if (std::none_of(known.begin(), known.end(),
                     [&](const SectionLayout& each) { return each.name == section.name; })) {
      names.emplace_back(section.name);
    }
  }
  return names;
}

void DivergenceFinder::narrow_sections(const std::vector<std::string>& differing) {
  sections_named_ = true;
  std::vector<std::string>& parts = divergence_->sections;
  std::vector<std::string> sections;
  for (const std::string& name : differing) {
    if (parts.empty() || contains(parts, is_ai_section(name) ? "ai" : "sim")) {
      sections.push_back(name);
    }
  }
  if (!sections.empty()) {
    parts = std::move(sections);
  }
}

void DivergenceFinder::diff_keyframe(const Keyframe& keyframe, const Run& run) {
  const Value seen_then = decode(header_.observation_type, keyframe.observation);
  const Value seen_now = to_value(run.observation());
  FieldDiff diff = diff_snapshots(snapshot_in(keyframe, header_), take_snapshot(run.simulation()));
  if (diff.changes.empty()) {
    diff.changes = diff_values(seen_then, seen_now, "observation").changes;
  }
  // A keyframe that shows nothing new does not replace an earlier one.
  Divergence& found = *divergence_;
  if (found.fields_tick && !found.visible_tick && diff.changes.empty() &&
      diff.only_in_base.size() <= found.fields.only_in_base.size() &&
      diff.only_in_head.size() <= found.fields.only_in_head.size()) {
    return;
  }
  found.fields = std::move(diff);
  found.fields_tick = run.tick();
  found.entities.clear();
  name_entities(seen_now, found.entities);
  name_entities(seen_then, found.entities);
}

}  // namespace lockstep
