#include "tools/viewer/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/scalar.h"
#include "tools/viewer/json_writer.h"

namespace lockstep::viewer {

using Json = nlohmann::json;

void append_text(std::string& json, std::string_view text) {
  json += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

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

std::optional<Question> read_question(std::string_view message) {
  try {
    const Json json = Json::parse(message);
    const auto& topics = names_of<Topic>;
    const auto topic = std::find(topics.begin(), topics.end(), json.at("ask").get<std::string>());
    const auto whole = [&](const char* key) {
      return static_cast<std::uint32_t>(std::clamp(json.value(key, 0.0), 0.0, double{UINT32_MAX}));
    };
    if (topic != topics.end()) {
      return Question{static_cast<Topic>(topic - topics.begin()), whole("tick"),
                      EntityId{whole("entity")}, whole("marks")};
    }
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string scenery_message(const Scenery& scenery) {
  return fmt::format(R"({{"scenery":{}}})", json_of(scenery));
}

std::string frame_message(Tick tick, EntityId focus, const Observation& observation) {
  return frame_message(tick, focus, json_of(observation));
}

std::string frame_message(Tick tick, EntityId focus, std::string_view observation) {
  return fmt::format(R"({{"tick":{},"focus":{},"observation":{}}})", tick, index_of(focus),
                     observation);
}

}  // namespace lockstep::viewer
