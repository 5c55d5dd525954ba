#include "tools/app/scenario/toml_source.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "tools/app/scenario/toml_limits.h"

namespace lockstep {
namespace {

constexpr int max_nesting = 64;

std::string place_in(const std::filesystem::path& file, toml::source_position position) {
  return fmt::format("{}:{}:{}", file.string(), position.line, position.column);
}

class Converter {
 public:
  explicit Converter(const std::filesystem::path& file) : file_(file) {}

  Value convert(const toml::node& node, toml::source_position position, int depth) {
    if (depth > max_nesting) {
      throw Error(place_in(file_, position) + ": tables are nested too deeply");
    }
    switch (node.type()) {
      case toml::node_type::table: return record(*node.as_table(), depth + 1);
      case toml::node_type::array: return list(*node.as_array(), depth + 1);
      case toml::node_type::string: return {node.as_string()->get()};
      case toml::node_type::integer: return {node.as_integer()->get()};
      case toml::node_type::floating_point: return {node.as_floating_point()->get()};
      case toml::node_type::boolean: return {node.as_boolean()->get()};
      default:
        throw Error(place_in(file_, position) +
                    ": no key takes a date or a bare clock time; give seconds, or a time of day in "
                    "quotes, as in \"07:30\"");
    }
  }

 private:
  Value record(const toml::table& table, int depth) {
    // In the file's order, so that its first mistake is the one reported.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, node] : table) {
      entries.emplace_back(&key, &node);
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    Value::Record fields;
    fields.reserve(entries.size());
    for (const auto& [key, node] : entries) {
      fields.push_back({std::string(key->str()), convert(*node, key->source().begin, depth)});
    }
    return {std::move(fields)};
  }

  Value list(const toml::array& array, int depth) {
    Value::List items;
    items.reserve(array.size());
    for (const toml::node& item : array) {
      items.push_back(convert(item, item.source().begin, depth));
    }
    return {std::move(items)};
  }

  const std::filesystem::path& file_;
};

/// Whether `path` is the field `name`, or lies within it.
bool leads_through(std::string_view path, std::string_view name) {
  return same_name(path.substr(0, name.size()), name) &&
         (path.size() == name.size() || path[name.size()] == '.' || path[name.size()] == '[');
}

/// The longest prefix of a path that a file contains.
struct PathEnd {
  toml::source_position position;
  std::size_t left = 0;  ///< letters of the path that the file does not have
};

PathEnd follow_path(const toml::node& node, toml::source_position position, std::string_view path) {
  PathEnd end{position, path.size()};
  if (const toml::array* array = node.as_array(); array != nullptr && path.starts_with('[')) {
    std::size_t index = array->size();
    std::from_chars(path.data() + 1, path.data() + path.size(), index);
    if (const toml::node* item = array->get(index)) {
      return follow_path(*item, item->source().begin, path.substr(path.find(']') + 1));
    }
  } else if (const toml::table* table = node.as_table(); table != nullptr && !path.empty()) {
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
    // Several keys may fit: one in quotes can hold dots, and one may be there in two spellings.
    for (const auto& [key, field] : *table) {
      if (leads_through(path, key.str())) {
        const PathEnd other = follow_path(field, key.source().begin, path.substr(key.length()));
        if (other.left < end.left || (other.left == end.left && end.position < other.position)) {
          end = other;
        }
      }
    }
  }
  return end;
}

}  // namespace

struct TomlSource::Parsed {
  std::string path;
  toml::table table;
};

Value TomlSource::parse(std::string_view text, const std::filesystem::path& file,
                        const std::string& path) {
  check_toml_limits(text, file);
  try {
    parsed_.push_back(std::make_shared<Parsed>(Parsed{path, toml::parse(text)}));
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}: {}", place_in(file, error.source().begin), error.description()));
  }
  files_.push_back(file);
  return Converter(file).convert(parsed_.back()->table, {1, 1}, 0);
}

TomlSource::Place TomlSource::find(std::string_view path) const {
  std::size_t file = parsed_.size() - 1;
  while (file > 0 && !leads_through(path, parsed_[file]->path)) {
    --file;
  }
  const Parsed& parsed = *parsed_.at(file);
  const PathEnd end = follow_path(parsed.table, {1, 1}, path.substr(parsed.path.size()));
  return {place_in(files_[file], end.position), end.left == 0};
}

std::string TomlSource::where(std::string_view path) const { return find(path).where; }

Error TomlSource::locate(const FieldError& error) const {
  // A field that no file has is named, since the line then shows only what is around it.
  const Place place = find(error.path());
  return Error(place.where + ": " + (place.written ? error.cause() : error.what()));
}

}  // namespace lockstep
