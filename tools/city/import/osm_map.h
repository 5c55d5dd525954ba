#pragma once

// The objects of an OpenStreetMap file, by id, so that nothing depends on their order in it.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace lockstep::osm {

using Id = std::int64_t;

struct Tags {
  std::map<std::string, std::string, std::less<>> values;

  /// Empty when the key is absent.
  [[nodiscard]] std::string_view operator[](std::string_view key) const {
    const auto found = values.find(key);
    return found == values.end() ? std::string_view() : found->second;
  }

  /// Whether the key is present with any value but `no`.
  [[nodiscard]] bool has(std::string_view key) const {
    const std::string_view value = (*this)[key];
    return !value.empty() && value != "no";
  }
};

struct Place {
  double latitude = 0.0;   ///< degrees
  double longitude = 0.0;  ///< degrees
};

struct Way {
  std::vector<Id> nodes;  ///< a clipped extract lacks some of them
  Tags tags;
};

/// A building whose outline is made of several ways.
struct Multipolygon {
  std::vector<Id> outer;
  std::vector<Id> inner;
  Tags tags;
};

struct Map {
  std::unordered_map<Id, Place> places;
  std::map<Id, Tags> marks;  ///< the nodes that may be a signal, a bus stop or a spot
  std::map<Id, Way> ways;
  std::map<Id, Multipolygon> multipolygons;
};

/// Reads XML (plain, gzip or bzip2) or PBF, whatever the file is called. Of several versions of an
/// object the newest counts. Throws `Error`.
Map read_map(const std::filesystem::path& file);

}  // namespace lockstep::osm
