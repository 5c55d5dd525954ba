#include "replayer/compare/divergence_tracker.h"

#include <algorithm>

#include "core/contract/dynamic_value.h"
#include "replayer/compare/field_bytes.h"

namespace lockstep {
namespace {

constexpr std::size_t max_keys_named = 12;

/// Names the per-tick hashes that differ: `sim` and `ai`, or else `observation`.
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

std::uint64_t hash_of(const std::vector<SectionHash>& hashes, std::string_view name) {
  const auto found = std::ranges::find(hashes, name, &SectionHash::name);
  return found != hashes.end() ? found->hash : 0;
}

/// Names the sections whose full hashes differ. Returns nothing unless both sources know them.
std::optional<std::vector<std::string>> differing_sections(FrameSource& base, FrameSource& head) {
  const auto base_hashes = base.section_hashes();
  const auto head_hashes = base_hashes ? head.section_hashes() : std::nullopt;
  if (!head_hashes) {
    return std::nullopt;
  }
  const std::vector<SectionLayout>& known = base.header().sections;
  const bool is_short = base.frame().is_short || head.frame().is_short;
  std::vector<std::string> names;
  for (const SectionLayout& section : known) {
    const std::uint64_t before = hash_of(*base_hashes, section.name);
    const std::uint64_t after = hash_of(*head_hashes, section.name);
    if (is_short ? shortened(before) != shortened(after) : before != after) {
      names.push_back(section.name);
    }
  }
  for (const SectionHash& section : *head_hashes) {
    if (std::ranges::find(known, section.name, &SectionLayout::name) == known.end()) {
      names.emplace_back(section.name);
    }
  }
  return names;
}

/// Drops the changes of a trace that are within the tolerance. Its sections are its top-level keys.
void keep_beyond(double epsilon, Divergence& found) {
  std::erase_if(found.fields.changes, [&](const FieldChange& change) {
    return change.base && change.head && are_close(*change.base, *change.head, epsilon);
  });
  found.sections.clear();
  for (const FieldChange& change : found.fields.changes) {
    const std::string key = change.path.substr(0, change.path.find_first_of(".["));
    if (found.sections.size() < max_keys_named && std::ranges::count(found.sections, key) == 0) {
      found.sections.push_back(key);
    }
  }
}

}  // namespace

bool DivergenceTracker::advance() {
  if (!base_.advance() || !head_.advance()) {
    return false;
  }
  compare();
  return true;
}

void DivergenceTracker::compare() {
  const Frame& base = base_.frame();
  const Frame& head = head_.frame();
  ensure(base.tick == head.tick, "compared sources stand at the same tick");
  if (epsilon_ > 0.0 && !divergence_ && base.hashes != head.hashes &&
      are_close(base_.dynamic_state(), head_.dynamic_state(), epsilon_)) {
    return;
  }
  const auto [base_hashes, head_hashes] = alignment_.align(base, head);
  first_.compare(base.tick, base_hashes, head_hashes);
  const auto sections = sections_named_ ? std::nullopt : differing_sections(base_, head_);
  if (!divergence_) {
    if (!first_.tick && (!sections || sections->empty())) {
      return;
    }
    divergence_ = {.tick = base.tick,
                   .sections = differing_parts(base_hashes, head_hashes),
                   .is_by_short_hashes = is_short(),
                   .rate = head_.header().rate};
  }
  divergence_->visible_tick = first_.visible;
  if (sections) {
    narrow_sections(*sections);
  }
  // A new field differs from tick 0 and has no old value, so keep looking for one that has.
  const bool must_fetch_state = divergence_->tick == base.tick || first_.visible == base.tick;
  if (divergence_->fields.changes.empty() && !is_short() &&
      (must_fetch_state || (base_.has_state() && head_.has_state()))) {
    diff_fields();
  }
}

bool DivergenceTracker::finished() const {
  if (divergence_ && divergence_->is_by_short_hashes) {
    return divergence_->visible_tick && sections_named_;
  }
  return divergence_ && divergence_->visible_tick && divergence_->fields_tick &&
         (!divergence_->fields.changes.empty() ||
          divergence_->fields_tick >= divergence_->visible_tick);
}

void DivergenceTracker::narrow_sections(const std::vector<std::string>& differing) {
  sections_named_ = true;
  std::vector<std::string>& parts = divergence_->sections;
  // A short hash of the simulation can miss a difference that the observation's shows.
  const bool may_be_sim = is_short() && first_.visible == divergence_->tick;
  std::vector<std::string> sections;
  for (const std::string& name : differing) {
    if (parts.empty() || std::ranges::count(parts, is_ai_section(name) ? "ai" : "sim") > 0 ||
        (may_be_sim && !is_ai_section(name))) {
      sections.push_back(name);
    }
  }
  if (!sections.empty()) {
    parts = std::move(sections);
  }
}

void DivergenceTracker::diff_fields() {
  const std::optional<Keyframe> base = base_.state();
  const std::optional<Keyframe> head = base ? head_.state() : std::nullopt;
  if (!head) {
    return;
  }
  const Tick tick = base_.frame().tick;
  if (layout_changes_ == LayoutChanges::declared && !common_fields_) {
    common_fields_.emplace(base_.header(), head_.header());
  }
  Divergence here = common_fields_
                        ? common_fields_->compare(tick, *base, *head)
                        : diff_keyframes(tick, base_.header(), *base, head_.header(), *head);
  if (head_.header().is_trace) {
    keep_beyond(epsilon_, here);
  }
  if (!adds_evidence(here.fields)) {
    return;
  }
  Divergence& found = *divergence_;
  // With state at every tick, this is the first at which a field that both sides have differs.
  if (base_.state_access() == StateAccess::every_tick &&
      head_.state_access() == StateAccess::every_tick && !here.fields.changes.empty()) {
    found.tick = tick;
  }
  if (found.tick == tick && !here.sections.empty()) {
    found.sections = std::move(here.sections);
    sections_named_ = true;
  }
  if (found.tick < tick) {  // by now, the sections that differed first have spoilt the others
    std::ranges::stable_sort(here.fields.changes, {}, [&](const FieldChange& change) {
      return std::ranges::none_of(
          found.sections, [&](const std::string& name) { return is_within(change.path, name); });
    });
  }
  found.fields_tick = tick;
  found.fields = std::move(here.fields);
  found.entities = std::move(here.entities);
  if (!found.fields.changes.empty()) {
    base_.discard_states();
    head_.discard_states();
  }
}

bool DivergenceTracker::adds_evidence(const FieldDiff& diff) const {
  const Divergence& found = *divergence_;
  return !found.fields_tick || found.fields_tick < found.visible_tick || !diff.changes.empty() ||
         diff.only_in_base.size() > found.fields.only_in_base.size() ||
         diff.only_in_head.size() > found.fields.only_in_head.size();
}

}  // namespace lockstep
