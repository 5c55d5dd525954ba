#pragma once

// What a recorder needs of the static rules of a game that owns its world.

#include "core/base/tick.h"
#include "core/contract/game_of.h"

namespace lockstep::detail {

/// Returns the numbers of `used` that differ from `defaults`. Throws for one out of its range.
TuningOverrides overrides_between(const std::vector<TuningEntry>& defaults,
                                  const std::vector<TuningEntry>& used);

template <class Rules>
RunSpec spec_of(std::uint64_t seed, const SetupOf<Rules>& setup, const TuningOf<Rules>& tuning) {
  return {seed, to_document(setup), type_of<typename Rules::Input>(),
          overrides_between(GameOf<Rules>{}.tuning({}), list_tuning(tuning))};
}

/// Returns the number of steps that the world has made, if the rules tell it.
template <class Rules>
std::optional<Tick> tick_of([[maybe_unused]] const WorldOf<Rules>& world) {
  if constexpr (requires { &Rules::tick_of; }) {
    return static_cast<Tick>(Rules::tick_of(world));
  } else {
    return std::nullopt;
  }
}

/// Does what `sort_by_id` does, and stops allocating once its buffers have grown.
template <class Item>
class IdSorter {
 public:
  void sort(std::vector<Item>& items) {
    if (std::ranges::is_sorted(items, {}, &Item::id)) {
      return;
    }
    order_.clear();
    for (const Item& item : items) {
      order_.push_back(std::uint64_t{index_of(item.id)} << 32U | order_.size());
    }
    std::ranges::sort(order_);
    sorted_.clear();
    sorted_.reserve(items.capacity());
    for (const std::uint64_t key : order_) {
      sorted_.push_back(std::move(items[static_cast<std::uint32_t>(key)]));
    }
    items.swap(sorted_);
  }

 private:
  std::vector<std::uint64_t> order_;  ///< an id above its position
  std::vector<Item> sorted_;
};

/// Shows a world that the game steps itself.
template <class Rules>
class LiveView final : public WorldView<Rules> {
 public:
  using WorldView<Rules>::WorldView;

  void step(ByteView /*input*/) override {}

  void observe(Observation& observation) const override {
    Rules::observe(this->world(), observation);
    entities_.sort(observation.entities);
    details_.sort(observation.details);
  }

 private:
  mutable IdSorter<ObservedEntity> entities_;
  mutable IdSorter<ObservedDetails> details_;
};

}  // namespace lockstep::detail
