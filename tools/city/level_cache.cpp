#include "tools/city/level_cache.h"

#include <algorithm>

#include "core/contract/tuning.h"

namespace lockstep {
namespace {

/// Two threads may each compare two tunings. A run keeps its level alive besides.
constexpr std::size_t levels_kept = 4;

/// Returns all that `OwnLevel` is built from.
Bytes key_of(const Level& level, const SharedTuning& tuning) {
  std::vector<double> numbers;
  for (const auto& group :
       {list_tuning(tuning.roads), list_tuning(tuning.signals), list_tuning(tuning.pavements)}) {
    std::ranges::transform(group, std::back_inserter(numbers), &TuningEntry::value);
  }
  Bytes key = pack(level);
  std::ranges::copy(pack(numbers), std::back_inserter(key));
  return key;
}

}  // namespace

struct LevelCache::Entry {
  Bytes key;
  std::mutex mutex;  ///< held while a part is being built
  std::optional<OwnLevel> level;
};

class LevelCache::SharedLevel final : public BuiltLevel {
 public:
  explicit SharedLevel(std::shared_ptr<Entry> entry) : entry_(std::move(entry)) {}

  [[nodiscard]] const World& world() const override { return entry_->level->world(); }
  const Pavements& pavements() override {
    const std::scoped_lock lock(entry_->mutex);
    return entry_->level->pavements();
  }

 private:
  std::shared_ptr<Entry> entry_;
};

std::unique_ptr<BuiltLevel> LevelCache::get(const Level& level, const SharedTuning& tuning) {
  const std::shared_ptr<Entry> entry = entry_for(key_of(level, tuning));
  const std::scoped_lock lock(entry->mutex);
  if (!entry->level) {
    entry->level.emplace(level, tuning);
  }
  return std::make_unique<SharedLevel>(entry);
}

std::shared_ptr<LevelCache::Entry> LevelCache::entry_for(Bytes key) {
  const std::scoped_lock lock(mutex_);
  const auto found =
      std::ranges::find_if(entries_, [&](const auto& each) { return each->key == key; });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
  } else {
    entries_.emplace_front(std::make_shared<Entry>())->key = std::move(key);
    entries_.resize(std::min(entries_.size(), levels_kept));
  }
  return entries_.front();
}

}  // namespace lockstep
