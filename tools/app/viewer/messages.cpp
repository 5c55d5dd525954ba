#include "tools/app/viewer/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/scalar.h"
#include "core/contract/document.h"
#include "tools/app/report/json.h"
#include "tools/app/viewer/json_writer.h"

namespace lockstep::viewer {

using Json = nlohmann::json;

namespace {

Vec2 place_from(const Json& json) {
  constexpr float far = 1e6F;
  return {clamp(json.at("x").get<float>(), -far, far), clamp(json.at("z").get<float>(), -far, far)};
}

}  // namespace

void append_text(std::string& json, std::string_view text) {
  json += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Controls> read_controls(std::string_view message) {
  try {
    const Json json = Json::parse(message);
    return Controls{
        .forward = clamp(json.at("forward").get<float>(), -1.0F, 1.0F),
        .right = clamp(json.at("right").get<float>(), -1.0F, 1.0F),
        .hold = json.at("hold").get<bool>(),
        .boost = json.at("boost").get<bool>(),
        .aim = json.contains("aim") ? std::optional(place_from(json["aim"])) : std::nullopt,
        .fire = json.value("fire", false),
        .slot = static_cast<std::uint8_t>(std::clamp(json.value("slot", 0.0), 0.0, 255.0)),
        .action = json.value("action", ""),
        .command = json.contains("command") ? std::optional(parse_json(json["command"].dump()))
                                            : std::nullopt,
        .mark = json.value("mark", false)};
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const Error& /*too deep*/) {
    return std::nullopt;
  }
}

std::optional<ViewRequest> read_request(std::string_view message) {
  try {
    const Json json = Json::parse(message);
    const auto& topics = names_of<Topic>;
    const auto topic = std::find(topics.begin(), topics.end(), json.at("ask").get<std::string>());
    const auto whole = [&](const char* key) {
      return static_cast<std::uint32_t>(std::clamp(json.value(key, 0.0), 0.0, double{UINT32_MAX}));
    };
    if (topic == topics.end()) {
      return std::nullopt;
    }
    const auto has = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
    return ViewRequest{
        .ask = static_cast<Topic>(topic - topics.begin()),
        .tick = whole("tick"),
        .entity = has("entity") ? std::optional(EntityId{whole("entity")}) : std::nullopt,
        .marks = whole("marks"),
        .path = has("path") ? std::optional(json["path"].get<std::string>()) : std::nullopt,
        .first_part = whole("first_part"),
        .until = whole("until"),
        .period = std::max(whole("period"), 1U),
        .with_ghost = json.value("with_ghost", false)};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string scenery_message(const Scenery& scenery) {
  return fmt::format(R"({{"scenery":{}}})", json_of(scenery));
}

}  // namespace lockstep::viewer
