#include "tools/scenario/toml_source.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/base/text.h"

namespace lockstep {
namespace {

constexpr int deepest_nesting = 64;

}  // namespace

class TomlSource::Converter {
 public:
  explicit Converter(TomlSource& source) : source_(source) {}

  Value convert(const toml::node& node, const toml::source_region& region, const std::string& path,
                int depth) {
    source_.places_[folded_name(path)] = {source_.files_.size() - 1, region.begin.line,
                                          region.begin.column};
    if (depth > deepest_nesting) {
      throw Error(source_.where(path) + ": tables are nested too deeply");
    }
    switch (node.type()) {
      case toml::node_type::table: return record(*node.as_table(), path, depth + 1);
      case toml::node_type::array: return list(*node.as_array(), path, depth + 1);
      case toml::node_type::string: return {node.as_string()->get()};
      case toml::node_type::integer: return {node.as_integer()->get()};
      case toml::node_type::floating_point: return {node.as_floating_point()->get()};
      case toml::node_type::boolean: return {node.as_boolean()->get()};
      default:
        throw Error(source_.where(path) +
                    ": no key takes a date or a bare clock time; give seconds, or a time of day in "
                    "quotes, as in \"07:30\"");
    }
  }

 private:
  Value record(const toml::table& table, const std::string& path, int depth) {
    // In the file's order, so that its first mistake is the one reported.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, node] : table) {
      entries.emplace_back(&key, &node);
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    Value::Record fields;
    for (const auto& [key, node] : entries) {
      fields.push_back({std::string(key->str()),
                        convert(*node, key->source(), field_path(path, key->str()), depth)});
    }
    return {std::move(fields)};
  }

  Value list(const toml::array& array, const std::string& path, int depth) {
    Value::List items;
    for (const toml::node& item : array) {
      items.push_back(convert(item, item.source(), item_path(path, items.size()), depth));
    }
    return {std::move(items)};
  }

  TomlSource& source_;
};

Value TomlSource::parse(std::string_view text, const std::filesystem::path& file,
                        const std::string& path) {
  files_.push_back(file);
  try {
    const toml::table table = toml::parse(text);
    return Converter(*this).convert(table, {.begin = {1, 1}}, path, 0);
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}:{}: {}", file.string(), error.source().begin.line,
                            error.source().begin.column, error.description()));
  }
}

std::string TomlSource::where(std::string_view path) const {
  std::string key = folded_name(path);
  while (!key.empty() && !places_.contains(key)) {
    const std::size_t cut = key.find_last_of(".[");
    key.resize(cut == std::string::npos ? 0 : cut);
  }
  const Place& place = places_.at(key);
  return fmt::format("{}:{}:{}", files_[place.file].string(), place.line, place.column);
}

Error TomlSource::locate(const FieldError& error) const {
  // A field that no file has is named, since the line then shows only what is around it.
  const bool written = places_.contains(folded_name(error.path()));
  return Error(where(error.path()) + ": " + (written ? error.cause() : error.what()));
}

}  // namespace lockstep
