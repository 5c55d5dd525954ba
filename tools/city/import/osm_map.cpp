// The only file that includes libosmium, which is slow to compile.

#include "tools/city/import/osm_map.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <fstream>
#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

#include "core/base/error.h"
#include "core/base/unpack_limit.h"

namespace lockstep::osm {
namespace {

constexpr std::uintmax_t max_map_bytes = std::uintmax_t{1} << 30U;  ///< bytes, unpacked
constexpr std::size_t max_map_objects = 3'000'000;
constexpr std::size_t max_map_parts = 20'000'000;  ///< tags, and nodes of ways, and members

void check_map_size(std::uintmax_t bytes) {
  if (bytes > max_map_bytes) {
    throw Error("it is larger than 1 GB, which is the limit; cut out a smaller area");
  }
}

/// libosmium unpacks and parses on threads of its own, without bounds, so XML is measured first.
void check_xml_size(const osmium::io::File& file) {
  std::atomic<std::size_t> packed = 0;
  const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
      file.compression(), osmium::io::detail::open_for_reading(file.filename()));
  source->set_offset_ptr(&packed);
  std::size_t unpacked = 0;
  std::size_t since_tag = 0;
  for (std::string block = source->read(); !block.empty(); block = source->read()) {
    check_map_size(unpacked += block.size());
    if (exceeds_unpack_limit(packed, unpacked)) {
      throw Error(unpack_limit_message);
    }
    if (since_tag + std::min(block.find('<'), block.size()) > max_xml_tag_bytes) {
      throw Error("a tag or a text is longer than 1 MB, which is the limit");
    }
    const std::size_t last = block.rfind('<');
    since_tag = last == std::string::npos ? since_tag + block.size() : block.size() - last;
  }
}

/// Detects the format from the file's first bytes, and returns libosmium's name for it.
std::string format_of(const std::filesystem::path& file) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(file, failure)) {
    throw Error(failure ? failure.message() : "this is not a file");
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw Error(std::generic_category().message(errno));
  }
  std::array<char, 256> buffer{};
  stream.read(buffer.data(), buffer.size());
  const std::string_view start(buffer.data(), static_cast<std::size_t>(stream.gcount()));
  if (start.empty()) {
    throw Error("the file is empty");
  }
  if (start.starts_with("\x1f\x8b")) {
    return "osm.gz";
  }
  if (start.starts_with("BZh")) {
    return "osm.bz2";
  }
  if (start.find("OSMHeader") < 16) {
    return "osm.pbf";
  }
  if (start.starts_with("PK") || start.find('<') == std::string_view::npos) {
    throw Error("this is not an OpenStreetMap file; give a .osm, .osm.gz, .osm.bz2 or .osm.pbf");
  }
  return "osm";
}

Tags tags_of(const osmium::OSMObject& object) {
  Tags tags;
  for (const osmium::Tag& tag : object.tags()) {
    tags.values.emplace(tag.key(), tag.value());
  }
  return tags;
}

class Collector : public osmium::handler::Handler {
 public:
  explicit Collector(OsmMap& map) : map_(map) {}

  void osm_object(const osmium::OSMObject& object) {
    if (++objects_ > max_map_objects) {
      throw Error(
          "it has more than 3 million nodes, ways and relations, which is the limit; cut out a "
          "smaller area");
    }
    count_parts(object.tags().size());
  }

  void node(const osmium::Node& node) {
    if (!is_newest(node)) {
      return;
    }
    map_.places.erase(node.id());
    map_.tagged_nodes.erase(node.id());
    if (!node.visible()) {
      return;
    }
    place(node.id(), node.location());
    const auto has = [&](const char* key) { return node.tags().has_key(key); };
    if (has("highway") || has("public_transport") || has("amenity") || has("natural") ||
        has("emergency") || has("shop")) {
      map_.tagged_nodes[node.id()] = tags_of(node);
    }
  }

  void way(const osmium::Way& way) {
    count_parts(way.nodes().size());
    if (!is_newest(way)) {
      return;
    }
    map_.ways.erase(way.id());
    if (!way.visible()) {
      return;
    }
    Way& kept = map_.ways[way.id()];
    if (way.tags().has_key("highway") || way.tags().has_key("building")) {
      kept.tags = tags_of(way);
    }
    for (const osmium::NodeRef& node : way.nodes()) {
      kept.nodes.push_back(node.ref());
      // Overpass's `out geom` puts the places on the ways and leaves out the nodes.
      place(node.ref(), node.location());
    }
  }

  void relation(const osmium::Relation& relation) {
    count_parts(relation.members().size());
    if (!is_newest(relation)) {
      return;
    }
    map_.multipolygons.erase(relation.id());
    if (!relation.visible() || !relation.tags().has_tag("type", "multipolygon") ||
        !relation.tags().has_key("building")) {
      return;
    }
    Multipolygon& kept = map_.multipolygons[relation.id()];
    kept.tags = tags_of(relation);
    for (const osmium::RelationMember& member : relation.members()) {
      if (member.type() == osmium::item_type::way) {
        const bool inner = std::string_view(member.role()) == "inner";
        (inner ? kept.inner : kept.outer).push_back(member.ref());
      }
    }
  }

 private:
  void count_parts(std::size_t count) {
    parts_ += count;
    if (parts_ > max_map_parts) {
      throw Error(
          "it has more than 20 million tags, members and nodes of ways, which is the limit; cut "
          "out a smaller area");
    }
  }

  bool is_newest(const osmium::OSMObject& object) {
    auto& newest = versions_.at(osmium::item_type_to_nwr_index(object.type()))[object.id()];
    newest = std::max(newest, object.version());
    return newest == object.version();
  }

  void place(OsmId id, osmium::Location location) {
    if (location.is_undefined()) {
      return;
    }
    if (!location.valid()) {
      throw Error(fmt::format("node {} is not on Earth: latitude {}, longitude {}", id,
                              location.lat_without_check(), location.lon_without_check()));
    }
    map_.places.try_emplace(id, LatLon{location.lat(), location.lon()});
  }

  OsmMap& map_;
  std::size_t objects_ = 0;
  std::size_t parts_ = 0;
  std::array<std::unordered_map<OsmId, osmium::object_version_type>, 3> versions_;
};

/// Returns `:LINE` for the bad value that a libosmium error quotes, or an empty string. libosmium
/// gives no position, so this searches the plain XML.
std::string line_of_quoted(const std::filesystem::path& file, std::string_view complaint) {
  const std::size_t open = complaint.find('\'');
  const std::size_t close = complaint.rfind('\'');
  if (open == close) {
    return {};
  }
  const std::string_view value = complaint.substr(open + 1, close - open - 1);
  // For a number that is malformed partway through, libosmium quotes only the remainder.
  const std::string_view opening = complaint.starts_with("characters after") ? "" : "=";
  const auto quoted = [&](std::string_view quote) {
    return fmt::format("{}{}{}{}", opening, opening.empty() ? "" : quote, value, quote);
  };
  const std::array<std::string, 2> spellings = {quoted("\""), quoted("'")};
  std::ifstream stream(file);
  std::string line;
  for (std::size_t number = 1; std::getline(stream, line); ++number) {
    if (line.find(spellings[0]) != std::string::npos ||
        line.find(spellings[1]) != std::string::npos) {
      return fmt::format(":{}", number);
    }
  }
  return {};
}

}  // namespace

OsmMap read_map(const std::filesystem::path& file) {
  const std::string name = file.string();
  std::string format;
  try {
    format = format_of(file);
    // An absolute path, because libosmium downloads a name that looks like an address.
    const osmium::io::File source(std::filesystem::absolute(file).string(), format);
    check_map_size(std::filesystem::file_size(file));
    if (format != "osm.pbf") {
      check_xml_size(source);
    }
    osmium::io::Reader reader(source);
    OsmMap map;
    Collector collector(map);
    osmium::apply(reader, collector);
    reader.close();
    return map;
  } catch (const osmium::xml_error& error) {
    if (error.line == 0) {
      throw Error(fmt::format("{}: this is not OpenStreetMap XML: {}", name, error.what()));
    }
    throw Error(fmt::format("{}:{}:{}: broken XML: {}; fix it or download the map again", name,
                            error.line, error.column + 1, error.error_string));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", name, error.what()));
  } catch (const std::exception& error) {
    throw Error(fmt::format("{}{}: the map is damaged: {}; fix it or download it again", name,
                            format == "osm" ? line_of_quoted(file, error.what()) : "",
                            error.what()));
  }
}

}  // namespace lockstep::osm
