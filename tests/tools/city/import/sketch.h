#pragma once

// Small maps for the importer's tests, drawn in metres.

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "tools/city/import/import.h"

namespace lockstep::osm {

/// A file of this test's own, in the temporary folder.
inline std::filesystem::path write_map(const std::string& text) {
  const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("lockstep-import-" + test);
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "sketch.osm", std::ios::binary) << text;
  return folder / "sketch.osm";
}

/// Lies on the equator. Ways share a node where they name the same place. Tags are written as
/// `key=value,key=value`.
class Sketch {
 public:
  std::vector<std::string> objects;

  int node(Vec2 at, const std::string& tags = "") {
    const auto [place, is_new] = nodes_.try_emplace({at.x, at.z}, next_id_++);
    if (is_new) {
      std::ostringstream xml;
      xml << std::fixed;
      xml.precision(7);
      xml << "<node id='" << place->second << "' lat='" << at.z / 110'574.3 << "' lon='"
          << at.x / 111'319.5 << "'>" << xml_of(tags) << "</node>";
      objects.push_back(xml.str());
    }
    return place->second;
  }

  /// A way through this place refers to a node that the file lacks.
  void leave_out(Vec2 at) { nodes_[{at.x, at.z}] = next_id_++; }

  int way(const std::vector<Vec2>& places, const std::string& tags) {
    std::string refs;
    for (const Vec2 at : places) {
      refs += "<nd ref='" + std::to_string(node(at)) + "'/>";
    }
    objects.push_back("<way id='" + std::to_string(next_id_) + "'>" + refs + xml_of(tags) +
                      "</way>");
    return next_id_++;
  }

  void street(const std::vector<Vec2>& places, const std::string& tags = "") {
    way(places, "highway=residential," + tags);
  }

  [[nodiscard]] ImportResult import() const {
    std::string text = "<osm version='0.6'>\n";
    for (const std::string& object : objects) {
      text += object + "\n";
    }
    return import_map(write_map(text + "</osm>\n"), Side::right);
  }

  static std::string xml_of(const std::string& tags) {
    std::string xml;
    std::istringstream list(tags);
    for (std::string tag; std::getline(list, tag, ',');) {
      const std::size_t equals = tag.find('=');
      xml += "<tag k='" + tag.substr(0, equals) + "' v='" + tag.substr(equals + 1) + "'/>";
    }
    return xml;
  }

 private:
  std::map<std::pair<float, float>, int> nodes_;
  int next_id_ = 1;
};

inline const LevelNode& node_named(const Level& level, const std::string& id) {
  const auto found = std::ranges::find(level.nodes, id, &LevelNode::id);
  return level.nodes.at(static_cast<std::size_t>(found - level.nodes.begin()));
}

inline const LevelRoad& road_named(const Level& level, const std::string& name) {
  const auto found = std::ranges::find(level.roads, name, &LevelRoad::name);
  return level.roads.at(static_cast<std::size_t>(found - level.roads.begin()));
}

/// From its first node to its last.
inline Vec2 span_of(const Level& level, const LevelRoad& road) {
  return node_named(level, road.to).at - node_named(level, road.from).at;
}

}  // namespace lockstep::osm
