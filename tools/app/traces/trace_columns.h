#pragma once

// Identifies the columns of a speed trace and their units, by their headings.

#include "tools/app/traces/csv_cells.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {

/// Indices into a row.
struct TraceColumns {
  std::size_t time = 0;
  std::vector<std::size_t> speed;  ///< one column, or the components of a velocity
  std::optional<std::size_t> id{};
  std::optional<std::size_t> kind{};
  std::optional<std::size_t> class_{};
  std::optional<std::size_t> lane{};    ///< SUMO's
  std::vector<std::size_t> position{};  ///< x, y and z, or those that there are
  bool is_sumo = false;
  std::string problem{};  ///< why the row cannot be used, should it prove to be the header
};

/// Finds the columns in a row. Returns nothing if it has no time or no speed, and so is no header.
std::optional<TraceColumns> find_columns(const Cells& row, const TraceOptions& options);

struct Unit {
  std::string_view name;
  long double scale = 1.0;  ///< to m/s, or to s
};

/// Returns the unit that a heading such as `Speed (km/h)` or `time_ms` states, if it states one.
/// Throws `Error` for an unknown unit.
std::optional<Unit> speed_unit_in(std::string_view heading);
std::optional<Unit> time_unit_in(std::string_view heading);

/// Whether a cell is a unit of speed and nothing else.
bool is_speed_unit(std::string_view cell);

}  // namespace lockstep
