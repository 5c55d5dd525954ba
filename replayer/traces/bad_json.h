#pragma once

#include <string>
#include <string_view>

namespace lockstep {

/// Says where and why a line that simdjson refuses is not JSON, which simdjson does not.
std::string describe_bad_json(std::string_view line);

}  // namespace lockstep
