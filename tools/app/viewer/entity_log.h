#pragma once

// Who appears in a run, for the viewer's search, and when each changes its mode.

#include <unordered_map>

#include "core/base/tick.h"
#include "core/contract/observation.h"

namespace lockstep::viewer {

struct KnownEntity {
  EntityId id{};
  std::string title;          ///< "traffic bus 2"
  std::string name;           ///< that a scenario gave it, if any
  std::optional<Tick> first;  ///< none if it is named but never observed
  Tick last = 0;
  bool is_exact = false;  ///< the query is its id or its name
  LOCKSTEP_FIELDS(id, title, name, first, last, is_exact)
};

struct ModeChange {
  Tick tick = 0;
  std::optional<Name> from;  ///< none if it has had the mode since it appeared
  Name to;
  LOCKSTEP_FIELDS(tick, from, to)
};

/// Returns an entity's id as its record has it, where the observed one is a hash of that.
std::string id_text(const Observation& observation, EntityId entity);

/// Returns an entity's kind, class and id, without a word twice.
std::string title_of(const Name& kind, const Name& class_name, const std::string& id);

/// It stops growing at a million entities and changes of label or mode together.
class EntityLog {
 public:
  /// Takes every tick, in order.
  void add(Tick tick, const Observation& observation);

  /// Returns the first few entities for which each word of `query` is the id, or begins the name,
  /// kind, class or role. An exact match comes first, and then those that are there at `tick`.
  [[nodiscard]] std::vector<KnownEntity> find(std::string_view query, Tick tick) const;

  /// Its title is that of `tick`, or of the nearest tick at which it is there.
  [[nodiscard]] KnownEntity known(EntityId entity, Tick tick) const;

  /// Returns the last change up to `tick`, or nothing if the log does not reach that far.
  [[nodiscard]] std::optional<ModeChange> last_mode_change(EntityId entity, Tick tick) const;

 private:
  struct Label {
    Tick since = 0;
    std::array<Name, 3> words;  ///< its kind, class and role
  };

  struct Life {
    std::string id;
    Name name{};
    std::vector<Label> labels{};
    Tick last = 0;
    std::vector<std::pair<Tick, Name>> modes{};
  };

  Life& life_of(EntityId entity, const Observation& observation);

  std::unordered_map<EntityId, Life> lives_;
  std::size_t size_ = 0;
  std::optional<Tick> reached_;
};

}  // namespace lockstep::viewer
