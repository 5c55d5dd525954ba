#pragma once

// Text for messages and reports. Nothing here depends on the locale.

#include <span>
#include <string>
#include <string_view>

namespace lockstep {

/// The shortest text that reads back as the same number.
std::string to_text(float value);
std::string to_text(double value);

/// The double that a person means by a float: 0.9, not 0.89999998.
double as_written(float value);

/// Whether two names are equal but for the case of ASCII letters, and for `-` or a space against
/// `_`.
bool same_name(std::string_view a, std::string_view b);

/// The one spelling of all that are the same name.
std::string folded_name(std::string_view name);

/// "unknown key 'trafic'; did you mean 'traffic'?", or the valid names when none is near.
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> valid);

/// Throws a `FieldError` at `path` unless `value` lies from `low` to `high`.
void check_range(double value, double low, double high, const std::string& path);

}  // namespace lockstep
