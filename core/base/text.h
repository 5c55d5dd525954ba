#pragma once

// Text for messages and reports. Nothing here depends on the locale.

#include <span>
#include <string>
#include <string_view>

namespace lockstep {

/// Returns the shortest text that parses back to the same number.
std::string to_text(float value);
std::string to_text(double value);

/// Returns the double with the same shortest decimal form as `value`: 0.9, not 0.89999998.
double as_written(float value);

/// Compares two names, ignoring ASCII case and treating `-`, `_` and a space as equal.
bool same_name(std::string_view a, std::string_view b);

/// Returns the canonical spelling of a name: equal for all names that `same_name` matches.
std::string folded_name(std::string_view name);

/// Builds a message such as "unknown key 'trafic'; did you mean 'traffic'?". If no valid name is
/// close, it lists them instead.
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> valid);

/// Throws a `FieldError` at `path` unless `value` lies from `low` to `high`.
void check_range(double value, double low, double high, const std::string& path);

}  // namespace lockstep
