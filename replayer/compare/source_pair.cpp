#include "replayer/compare/source_pair.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/contract/dynamic_value.h"

namespace lockstep {
namespace {

Document input_of(FrameSource& source) {
  const ByteView input = source.frame().input;
  return {source.header().spec.input_type, {input.begin(), input.end()}};
}

}  // namespace

void check_comparable(StoredSource& base, StoredSource& head, double epsilon) {
  const bool is_trace = base.header().is_trace;
  if (is_trace != head.header().is_trace) {
    throw Error(fmt::format("{} is a trace, and {} a recording of a game that links Lockstep",
                            (is_trace ? base : head).name(), (is_trace ? head : base).name()));
  }
  if (epsilon > 0.0 && !is_trace) {
    throw Error("recordings hold hashes, so only traces can be compared with a tolerance");
  }
  const std::string& game = base.header().game;
  const std::string& other = head.header().game;
  if (game != other && !game.empty() && !other.empty()) {
    throw Error(fmt::format("{} is a {} of the game '{}', and {} of '{}'", base.name(),
                            is_trace ? "trace" : "recording", game, head.name(), other));
  }
}

std::vector<FieldChange> setup_changes(const Header& base, const Header& head) {
  if (base.spec.setup.bytes.empty() || head.spec.setup.bytes.empty()) {
    return {};
  }
  std::vector<FieldChange> changes = diff_documents(base.spec.setup, head.spec.setup, {}).changes;
  if (base.spec.seed != head.spec.seed) {
    changes.insert(changes.begin(),
                   {"seed", {}, to_value(base.spec.seed), to_value(head.spec.seed)});
  }
  return changes;
}

bool knows_input(FrameSource& source) {
  const Header& header = source.header();
  const Frame& frame = source.frame();
  return !header.is_ring || frame.tick != header.first_tick || !frame.input.empty();
}

std::vector<FieldChange> input_changes(FrameSource& base, FrameSource& head, double epsilon) {
  if (!knows_input(base) || !knows_input(head)) {
    return {};
  }
  const ByteView before = base.frame().input;
  const ByteView after = head.frame().input;
  if (std::ranges::equal(before, after) &&
      (before.empty() || base.header().spec.input_type == head.header().spec.input_type)) {
    return {};
  }
  if (base.header().is_trace && !before.empty() && !after.empty() &&
      are_close(before, after, epsilon)) {
    return {};
  }
  return diff_documents(input_of(base), input_of(head), "input").changes;
}

bool have_same_state(const FrameSource& base, const FrameSource& head, double epsilon) {
  return base.frame().hashes == head.frame().hashes ||
         (epsilon > 0.0 && are_close(base.dynamic_state(), head.dynamic_state(), epsilon));
}

}  // namespace lockstep
