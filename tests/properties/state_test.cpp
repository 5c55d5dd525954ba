// Snapshots, hashes and field diffs.

#include <set>

#include "core/contract/field_diff.h"
#include "core/contract/hasher.h"
#include "tests/properties/specimen.h"

namespace lockstep {
namespace {

std::vector<std::pair<std::string, std::uint64_t>> section_hashes_of(const SpecimenState& state) {
  Specimen specimen(state);
  Hasher hasher(specimen);
  hasher.update();
  std::vector<std::pair<std::string, std::uint64_t>> hashes;
  for (const SectionHash& section : hasher.sections()) {
    hashes.emplace_back(section.name, section.hash);
  }
  return hashes;
}

TickHashes tick_hashes_of(const SpecimenState& state) {
  Specimen specimen(state);
  return Hasher(specimen).update();
}

FieldDiff diff_of(const SpecimenState& base, const SpecimenState& head) {
  return diff_snapshots(snapshot_of(base), snapshot_of(head));
}

RC_GTEST_PROP(AnySnapshot, ReplacesAnyStateWithItsOwn, ()) {
  const SpecimenState saved = draw_state();
  Specimen other(draw_state());
  restore(other, snapshot_of(saved));
  RC_ASSERT(is_same(other.state, saved));
}

RC_GTEST_PROP(AnySnapshot, WithASectionCutShortOrPaddedIsRefused, ()) {
  Snapshot snapshot = snapshot_of(draw_state());
  Bytes& bytes = snapshot[draw_below(snapshot.size())].state.bytes;
  bytes.resize(one_in(4) ? bytes.size() + 1 : draw_below(bytes.size()));
  Specimen specimen({});
  RC_ASSERT_THROWS_AS(restore(specimen, snapshot), Error);
}

RC_GTEST_PROP(AnyTwoStates, HashTheSameExactlyWhenTheyAreEqual, ()) {
  const SpecimenState a = draw_state();
  const SpecimenState b = draw_relative_of(a);
  RC_ASSERT((section_hashes_of(a) == section_hashes_of(b)) == is_same(a, b));
  const TickHashes of_a = tick_hashes_of(a);
  const TickHashes of_b = tick_hashes_of(b);
  RC_ASSERT((of_a.ai == of_b.ai) == is_same(a.ai, b.ai));
  RC_ASSERT((of_a.sim == of_b.sim) == (is_same(a.globals, b.globals) && is_same(a.units, b.units)));
}

RC_GTEST_PROP(AnyTwoStates, HaveAnEmptyDiffExactlyWhenTheyAreEqual, ()) {
  const SpecimenState a = one_in(2) ? draw<SpecimenState>() : draw_state();  // ids may repeat
  const SpecimenState b = draw_relative_of(a);
  const FieldDiff diff = diff_of(a, b);
  RC_ASSERT(diff.changes.empty() == is_same(a, b));
  RC_ASSERT(diff.only_in_base.empty() && diff.only_in_head.empty());
}

RC_GTEST_PROP(AnyTwoStates, HaveTheSameDiffEitherWayRound, ()) {
  const SpecimenState a = draw_state();
  const SpecimenState b = draw_relative_of(a);
  std::multiset<std::string> forth;
  std::multiset<std::string> back;
  for (const FieldChange& change : diff_of(a, b).changes) {
    forth.insert(change_text(change));
  }
  for (const FieldChange& change : diff_of(b, a).changes) {
    back.insert(change_text({change.path, change.entity, change.head, change.base}));
  }
  RC_ASSERT(forth == back);
}

RC_GTEST_PROP(AnyChangedField, IsAllThatTheDiffNames, ()) {
  const SpecimenState base = draw_state();
  SpecimenState head = base;
  std::string path;
  for (int tries = 0; tries < 20 && is_same(base, head); ++tries) {
    path = redraw_a_field(head);
  }
  RC_PRE(!is_same(base, head));
  RC_LOG() << path;
  const std::vector<FieldChange> changes = diff_of(base, head).changes;
  RC_ASSERT(changes.size() == 1U);
  RC_ASSERT(changes[0].path == path);
  RC_ASSERT(change_text(changes[0]) != path + " none -> none");
}

RC_GTEST_PROP(AnyRemovedEntity, IsAllThatTheDiffNames, ()) {
  const SpecimenState base = draw_state();
  RC_PRE(!base.units.empty());
  const auto index = static_cast<std::ptrdiff_t>(draw_below(base.units.size()));
  SpecimenState head = base;
  head.units.erase(head.units.begin() + index);
  const std::vector<FieldChange> changes = diff_of(base, head).changes;
  RC_ASSERT(changes.size() == 1U);
  RC_ASSERT(changes[0].path == "units[id=" + std::to_string(index_of(base.units[index].id)) + "]");
  RC_ASSERT(changes[0].base.has_value() && !changes[0].head.has_value());
}

}  // namespace
}  // namespace lockstep
