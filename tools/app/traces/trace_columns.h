#pragma once

// Identifies the columns of a speed trace and their units.

#include <optional>
#include <string>

#include "tools/app/traces/csv_cells.h"

namespace lockstep {

/// The user's options for a trace. Whatever is not given is inferred from its header.
struct TraceOptions {
  std::optional<std::string> time{};
  std::optional<std::string> speed{};
  std::optional<std::string> id{};    ///< "none" for no column
  std::optional<std::string> kind{};  ///< "none" for no column
  std::optional<std::string> unit{};
};

struct TraceColumns {
  std::size_t time = 0;
  std::size_t speed = 0;
  std::optional<std::size_t> id;
  std::optional<std::size_t> kind;
  std::optional<std::size_t> class_;
};

/// Finds the columns in a header row. Returns nothing if the row has no time or no speed column,
/// and so is not the header. Throws `Error` if it is ambiguous.
std::optional<TraceColumns> find_columns(const Cells& row, const TraceOptions& options);

struct Unit {
  std::string_view name;
  double scale = 1.0;  ///< to m/s, or to s
};

/// Returns the unit that a heading such as `Speed (km/h)` or `time_ms` states, if it states one.
/// Throws `Error` for an unknown unit.
std::optional<Unit> speed_unit_in(std::string_view heading);
std::optional<Unit> time_unit_in(std::string_view heading);

}  // namespace lockstep
