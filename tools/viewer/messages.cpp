#include "tools/viewer/messages.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/scalar.h"
#include "core/contract/type.h"

namespace lockstep::viewer {
namespace {

using Json = nlohmann::json;

/// Writes straight from the structs, to the millimetre: a tree of values for each frame would cost
/// more than the simulation's step.
template <class T>
void append(std::string& json, const T& value) {
  if constexpr (std::floating_point<T>) {
    json += fmt::to_string(std::isfinite(value) ? std::round(value * 1000.0) / 1000.0 : 0.0);
  } else if constexpr (NamedEnum<T>) {
    json += fmt::format("\"{}\"", name_of(value));
  } else if constexpr (std::is_enum_v<T> || std::integral<T>) {
    json += fmt::to_string(index_of(value));
  } else if constexpr (std::same_as<T, Name>) {
    append(json, std::string(value.view()));
  } else if constexpr (std::same_as<T, std::string>) {
    json += Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
  } else if constexpr (detail::is_list<T>) {
    json += '[';
    for (const auto& item : value) {
      json += json.back() == '[' ? "" : ",";
      append(json, item);
    }
    json += ']';
  } else {
    json += '{';
    for_each_field(value, [&](std::string_view name, const auto& member) {
      json.append(json.back() == '{' ? "\"" : ",\"").append(name).append("\":");
      append(json, member);
    });
    json += '}';
  }
}

}  // namespace

std::optional<Controls> read_controls(std::string_view message) {
  try {
    const Json json = Json::parse(message);
    return Controls{.forward = clamp(json.at("forward").get<float>(), -1.0F, 1.0F),
                    .right = clamp(json.at("right").get<float>(), -1.0F, 1.0F),
                    .hold = json.at("hold").get<bool>(),
                    .boost = json.at("boost").get<bool>()};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string scenery_message(const Scenery& scenery) {
  std::string json = R"({"scenery":)";
  append(json, scenery);
  return json + "}";
}

std::string frame_message(Tick tick, EntityId focus, const Observation& observation) {
  std::string json = fmt::format(R"({{"tick":{},"focus":{},"observation":)", tick, index_of(focus));
  append(json, observation);
  return json + "}";
}

}  // namespace lockstep::viewer
