#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "core/city/built_level.h"
#include "core/contract/pack.h"

namespace lockstep {

/// Keeps the levels that were built last, so that seeds and scenarios share them. Any thread may
/// call it. It is no part of the core, which has no threads.
class LevelCache {
 public:
  /// Builds the level, unless it has it or another thread is building it.
  std::unique_ptr<BuiltLevel> get(const Level& level, const SharedTuning& tuning);

 private:
  struct Entry;
  class SharedLevel;

  std::shared_ptr<Entry> entry_for(Bytes key);

  std::mutex mutex_;
  std::list<std::shared_ptr<Entry>> entries_;  ///< the last one used comes first
};

}  // namespace lockstep
