#include "replayer/blame/differing_write.h"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "replayer/compare/random_streams.h"

namespace lockstep {
namespace {

using Writes = std::vector<WatchedWrite>;

/// Says how unlikely two stacks are to be one call in two builds. An edit moves lines a little.
std::uint64_t stack_distance(const std::vector<StackFrame>& a, const std::vector<StackFrame>& b) {
  constexpr std::uint64_t other_functions = 10'000;
  constexpr std::uint32_t max_lines = 50;
  if (!std::ranges::equal(a, b, {}, &StackFrame::function, &StackFrame::function)) {
    return other_functions;
  }
  std::uint64_t distance = 0;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const auto [low, high] = std::minmax(a[index].line, b[index].line);
    const bool is_same_text = !a[index].source.empty() && a[index].source == b[index].source;
    distance += is_same_text ? 0 : std::min(high - low, max_lines);
  }
  return distance;
}

/// Leaves out the writes of `longer` that fit `shorter` worst, and returns the position of the
/// first. Of equal choices it takes the earliest.
template <class Item, class Distance>
std::size_t first_extra(const std::vector<Item>& shorter, const std::vector<Item>& longer,
                        Distance distance) {
  const std::size_t extra = longer.size() - shorter.size();
  // `rest[left_out]` is the least cost of pairing the writes of `shorter` from `index` on.
  std::vector<std::uint64_t> rest(extra + 1, 0);
  std::size_t first = shorter.size();
  for (std::size_t index = shorter.size(); index-- > 0;) {
    for (std::size_t left_out = extra + 1; left_out-- > 0;) {
      rest[left_out] += distance(shorter[index], longer[index + left_out]);
      if (left_out < extra && rest[left_out + 1] <= rest[left_out]) {
        rest[left_out] = rest[left_out + 1];
        first = left_out == 0 ? index : first;
      }
    }
  }
  return first;
}

/// Lists each write of a stream once for every draw that it stands for, as far as that is known.
std::vector<const WatchedWrite*> draws_in(const WatchedWrites& side) {
  constexpr std::int64_t max_merged = 200;
  const auto word = [](const FieldValues& values) {
    return std::strtoull(values.text.value_or("").c_str(), nullptr, 10);
  };
  std::vector<const WatchedWrite*> draws;
  const FieldValues* before = &side.before;
  for (const WatchedWrite& write : side.writes) {
    const std::int64_t count = draws_between(word(*before), word(write.after)).value_or(1);
    draws.insert(draws.end(), std::clamp<std::int64_t>(count, 1, max_merged), &write);
    before = &write.after;
  }
  return draws;
}

void find_extra_draw(std::int64_t more, WriteHistories& histories) {
  constexpr std::size_t max_pairings = 10'000'000;
  const std::size_t busier = more > 0 ? 1 : 0;
  const Writes& writes = histories.sides[busier].writes;
  const std::vector<const WatchedWrite*> longer = draws_in(histories.sides[busier]);
  const std::vector<const WatchedWrite*> shorter = draws_in(histories.sides[1 - busier]);
  histories.has_merged_draws = std::ssize(longer) - std::ssize(shorter) != std::abs(more) ||
                               longer.size() != writes.size() ||
                               shorter.size() != histories.sides[1 - busier].writes.size();
  if (longer.size() > shorter.size() &&
      (longer.size() - shorter.size()) * shorter.size() < max_pairings) {
    const auto distance = [](auto* a, auto* b) { return stack_distance(a->stack, b->stack); };
    histories.differing[busier] = longer[first_extra(shorter, longer, distance)] - writes.data();
  } else if (!writes.empty()) {
    histories.differing[busier] = 0;
  }
}

}  // namespace

void WriteHistories::find_differing(std::optional<std::int64_t> draws) {
  const bool is_whole = !sides[0].is_cut && !sides[1].is_cut;
  if (draws && is_whole) {
    return find_extra_draw(*draws, *this);
  }
  const auto is_same = [&](const WatchedWrite& a, const WatchedWrite& b) {
    return a.after.hashes[field] == b.after.hashes[field];
  };
  const std::size_t busier = sides[1].writes.size() > sides[0].writes.size() ? 1 : 0;
  const Writes& longer = sides[busier].writes;
  const Writes& shorter = sides[1 - busier].writes;
  const auto unequal = static_cast<std::size_t>(
      std::mismatch(shorter.begin(), shorter.end(), longer.begin(), is_same).first -
      shorter.begin());
  const bool has_extra = longer.size() > shorter.size() && is_whole;
  const auto distance = [&](const WatchedWrite& a, const WatchedWrite& b) {
    return 2 * stack_distance(a.stack, b.stack) + (is_same(a, b) ? 0 : 1);
  };
  if (const std::size_t extra = has_extra ? first_extra(shorter, longer, distance) : 0;
      has_extra && extra <= unequal) {
    differing[busier] = extra;
  } else if (unequal < shorter.size()) {
    differing = {unequal, unequal};
  }
}

bool WriteHistories::is_located() const {
  return std::ranges::any_of(std::array{write_of(0), write_of(1)}, [](const WatchedWrite* write) {
    return write != nullptr && !write->stack.empty();
  });
}

bool WriteHistories::is_shift() const {
  return is_located() &&
         std::ranges::any_of(std::array{write_of(0), write_of(1)}, [](const WatchedWrite* write) {
           return write != nullptr && write->resizes;
         });
}

bool WriteHistories::may_follow(std::size_t other_field) const {
  if (!is_located()) {
    return true;
  }
  if (differing[0] && differing[1]) {
    return write_of(0)->after.hashes[other_field] != write_of(1)->after.hashes[other_field];
  }
  const std::size_t writer = differing[0] ? 0 : 1;
  const std::uint64_t then = write_of(writer)->after.hashes[other_field];
  const WatchedWrites& idle = sides[1 - writer];
  return then != idle.before.hashes[other_field] &&
         std::ranges::none_of(idle.writes, [&](const WatchedWrite& each) {
           return each.after.hashes[other_field] == then;
         });
}

bool WriteHistories::follows(const WriteHistories& other) const {
  if (!is_located() || !other.is_located()) {
    return other.is_located();
  }
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (!differing[side] || !other.differing[side]) {
      continue;
    }
    const std::uint64_t then = other.write_of(side)->after.hashes[field];
    const auto had_it = [&](const WatchedWrite& each) { return each.after.hashes[field] == then; };
    return then == sides[side].before.hashes[field] ||
           std::ranges::any_of(std::span(sides[side].writes).first(*differing[side]), had_it);
  }
  return false;
}

}  // namespace lockstep
