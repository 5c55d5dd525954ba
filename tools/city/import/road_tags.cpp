#include "tools/city/import/road_tags.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

namespace lockstep::osm {
namespace {

constexpr float kmh_per_mph = 1.609344F;

struct RoadClass {
  std::string_view highway;
  float limit;        ///< km/h, where none is mapped
  int one_way_lanes;  ///< where none are mapped; a two-way road gets one each way
};

/// By rising importance.
constexpr std::array<RoadClass, 13> road_classes = {{
    {"living_street", 20.0F, 1},
    {"residential", 30.0F, 1},
    {"unclassified", 40.0F, 1},
    {"tertiary_link", 40.0F, 1},
    {"tertiary", 50.0F, 1},
    {"secondary_link", 40.0F, 1},
    {"secondary", 50.0F, 1},
    {"primary_link", 40.0F, 1},
    {"primary", 50.0F, 2},
    {"trunk_link", 50.0F, 1},
    {"trunk", 80.0F, 2},
    {"motorway_link", 60.0F, 1},
    {"motorway", 110.0F, 2},
}};

struct Zone {
  std::string_view word;
  float limit;  ///< km/h
};

/// Named speed zones. The first whose word occurs in the value applies.
constexpr std::array<Zone, 13> zones = {{
    {"nsl_single", 60.0F * kmh_per_mph},
    {"nsl_dual", 70.0F * kmh_per_mph},
    {"nsl_restricted", 30.0F * kmh_per_mph},
    {"gb:motorway", 70.0F * kmh_per_mph},
    {"gb:urban", 30.0F * kmh_per_mph},
    {"national", 60.0F * kmh_per_mph},
    {"walk", 7.0F},
    {"living_street", 10.0F},
    {"urban", 50.0F},
    {"rural", 90.0F},
    {"trunk", 100.0F},
    {"motorway", 130.0F},
    {"none", 130.0F},
}};

bool is_any(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

const RoadClass* class_of(const Tags& tags) {
  const auto* found = std::ranges::find(road_classes, tags["highway"], &RoadClass::highway);
  return found == road_classes.end() ? nullptr : found;
}

/// The most specific key that is mapped decides.
bool is_closed_to_cars(const Tags& tags) {
  for (const std::string_view key : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
    if (!tags[key].empty()) {
      return is_any(tags[key], {"no", "private"});
    }
  }
  return false;
}

std::optional<int> read_count(std::string_view text, int low, int high, Repaired& repaired) {
  const std::optional<float> number = leading_number(text);
  if (number && *number >= static_cast<float>(low) && *number <= static_cast<float>(high)) {
    return static_cast<int>(*number);
  }
  repaired.unreadable_tags += text.empty() ? 0 : 1;
  return std::nullopt;
}

void read_lanes(const Tags& tags, const RoadClass& road_class, RoadAttributes& attributes,
                Repaired& repaired) {
  const auto count = [&](std::string_view key) { return read_count(tags[key], 0, 30, repaired); };
  const auto usable = [](int lanes) { return std::clamp<int>(lanes, 1, max_lanes); };
  const std::optional<int> total = count("lanes");
  const std::optional<int> forward = count("lanes:forward");
  const std::optional<int> backward = count("lanes:backward");
  attributes.lanes_are_mapped = total || forward || backward;
  const std::string_view one_way = tags["oneway"];
  const bool against = is_any(one_way, {"-1", "reverse"});
  const bool implied = attributes.roundabout || road_class.highway.starts_with("motorway");
  if (against || is_any(one_way, {"yes", "1", "true", "reversible"}) ||
      (implied && !is_any(one_way, {"no", "0", "false"}))) {
    const int usual = attributes.roundabout ? 1 : road_class.one_way_lanes;
    const int lanes = usable((against ? backward : forward).value_or(total.value_or(usual)));
    attributes.forward_lanes = against ? 0 : lanes;
    attributes.backward_lanes = against ? lanes : 0;
    return;
  }
  // An odd lane that is given to neither direction is usually for turning from both.
  const int shared = total.value_or(2) - count("lanes:both_ways").value_or(0);
  attributes.forward_lanes = usable(forward.value_or(backward ? shared - *backward : shared / 2));
  attributes.backward_lanes = usable(backward.value_or(forward ? shared - *forward : shared / 2));
}

float limit_of(const Tags& tags, const RoadClass& road_class, Repaired& repaired) {
  for (const std::string_view key : {"maxspeed", "maxspeed:forward", "maxspeed:backward",
                                     "maxspeed:type", "zone:maxspeed", "source:maxspeed"}) {
    if (const std::optional<float> limit = read_limit(tags[key])) {
      return *limit;
    }
    repaired.unreadable_tags += key == "maxspeed" && !tags[key].empty() ? 1 : 0;
  }
  return road_class.limit;
}

int storey_of(const Tags& tags, int layer) {
  if (tags.has("bridge")) {
    return std::max(layer, 1);
  }
  if (tags["tunnel"] == "building_passage") {
    return 0;
  }
  return tags.has("tunnel") || tags["location"] == "underground" ? std::min(layer, -1) : 0;
}

RoadKind kind_of(const Tags& tags, float limit) {
  if (is_any(tags["surface"], {"dirt", "earth", "ground", "mud", "sand", "grass"})) {
    return RoadKind::dirt;
  }
  const bool highway = tags["highway"].starts_with("motorway") || tags["highway"] == "trunk";
  return limit >= 80.0F && !highway ? RoadKind::country : RoadKind::street;
}

}  // namespace

WayUse use_of(const Tags& tags) {
  if (tags["highway"].empty()) {
    return WayUse::no_highway;
  }
  if (class_of(tags) == nullptr) {
    return tags["highway"] == "service" ? WayUse::service : WayUse::not_for_cars;
  }
  if (tags.has("area")) {
    return WayUse::area;
  }
  return is_closed_to_cars(tags) ? WayUse::closed : WayUse::road;
}

RoadAttributes attributes_of(const Tags& tags, Repaired& repaired) {
  const RoadClass& road_class = *class_of(tags);
  RoadAttributes attributes;
  attributes.name = tags["name"].empty() ? tags["ref"] : tags["name"];
  attributes.rank = static_cast<int>(&road_class - road_classes.data());
  attributes.roundabout = is_any(tags["junction"], {"roundabout", "circular"});
  read_lanes(tags, road_class, attributes, repaired);
  attributes.limit = limit_of(tags, road_class, repaired);
  attributes.kind = kind_of(tags, attributes.limit);
  attributes.layer = read_count(tags["layer"], -5, 5, repaired).value_or(0);
  attributes.storey = storey_of(tags, attributes.layer);
  return attributes;
}

std::optional<float> read_limit(std::string_view text) {
  std::string value(text.substr(0, text.find_first_of(";|")));
  std::ranges::transform(value, value.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  const auto mentions = [&](std::string_view word) { return value.find(word) < value.size(); };
  const std::size_t digit = value.find_first_of("0123456789");
  if (digit == std::string::npos) {
    const auto* zone = std::ranges::find_if(zones, mentions, &Zone::word);
    return zone == zones.end() ? std::nullopt : std::optional(zone->limit);
  }
  // A number may follow a country and a zone, as in `DE:zone30`.
  if (digit > value.find_first_not_of(' ') && !mentions(":")) {
    return std::nullopt;
  }
  const bool in_mph = mentions("mph") || value.starts_with("gb:") || value.starts_with("uk:");
  const float limit =
      leading_number(value.substr(digit)).value_or(0.0F) * (in_mph ? kmh_per_mph : 1.0F);
  return limit >= 5.0F && limit <= 200.0F ? std::optional(limit) : std::nullopt;
}

std::optional<float> leading_number(std::string_view text) {
  std::string value(text.substr(std::min(text.find_first_not_of(" +"), text.size())));
  std::ranges::replace(value, ',', '.');
  float number = 0.0F;
  const auto result = std::from_chars(value.data(), value.data() + value.size(), number);
  return result.ec == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace lockstep::osm
