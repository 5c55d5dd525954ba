#pragma once

// Reads one line of a trace. docs/reference/traces.md has the format.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/contract/tick_rate.h"
#include "recorder/dropped_ticks.h"
#include "replayer/traces/trace_names.h"

namespace lockstep {

/// What a trace's first line may say.
struct TraceHeading {
  std::string game;
  TickRate rate;
  std::optional<DroppedTicks> dropped;
};

struct ParsedLine {
  Tick tick = 0;
  /// All but `tick` and `input`, as a dynamic value in which keys are sorted, and items by their
  /// id.
  ByteView state;
  ByteView input;                             ///< likewise; empty if there is none
  std::uint64_t hash = 0;                     ///< of `state`, in which 3.0 counts as 3
  Observation seen;                           ///< its events and counters
  std::map<EntityId, std::string> event_ids;  ///< as written, of those that are hashed
};

/// Every function may grow the capacity of `line`, and throws an `Error` with the cause alone.
class LineParser {
 public:
  explicit LineParser(std::vector<std::string> ignored);
  ~LineParser();

  /// Returns the line's tick, or nothing for a heading. It is fast, and may miss a fault elsewhere.
  std::optional<Tick> tick_of(std::string& line);

  bool is_json(std::string& line);

  /// The heading then applies to the lines that follow.
  TraceHeading read_heading(std::string& line);

  /// The result is valid until the next call.
  const ParsedLine& parse(std::string& line);

  /// Adds that line's entities to its observation, which takes longer than all the rest.
  void find_entities();

  [[nodiscard]] std::vector<std::string> unused_ignored_paths() const;
  [[nodiscard]] const LongNames& long_names() const;

  /// Returns the counters that were last written as "nan", by their short names.
  [[nodiscard]] const std::set<std::string>& nan_counters() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep
