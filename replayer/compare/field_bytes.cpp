#include "replayer/compare/field_bytes.h"

#include "core/contract/dynamic_value.h"
#include "core/contract/field_diff.h"

namespace lockstep {
namespace {

/// Walks bytes that `decode` has accepted, and gives a tree of the same shape as its value.
class RangeReader {
 public:
  using Node = IndexedDocument::Node;

  explicit RangeReader(ByteView bytes) : size_(bytes.size()), cursor_(bytes) {}

  Node read(const Type& type) {
    const std::size_t begin = position();
    std::vector<Node> parts = read_parts(type);
    return {{begin, position()}, std::move(parts)};
  }

 private:
  [[nodiscard]] std::size_t position() const { return size_ - cursor_.left(); }

  std::vector<Node> read_parts(const Type& type) {
    std::vector<Node> parts;
    switch (type.kind) {
      case TypeKind::boolean:
      case TypeKind::enumeration: cursor_.take(1); break;
      case TypeKind::text: cursor_.take(cursor_.number<std::uint32_t>()); break;
      case TypeKind::dynamic: skip_dynamic(cursor_); break;
      case TypeKind::optional: return cursor_.below(2) == 1 ? read_parts(type.children[0]) : parts;
      case TypeKind::choice: return {read(type.children[cursor_.below(type.names.size())])};
      case TypeKind::list:
        for (auto left = cursor_.number<std::uint32_t>(); left > 0; --left) {
          parts.push_back(read(type.children[0]));
        }
        break;
      case TypeKind::record:
        for (std::size_t index = 0; index < type.children.size(); ++index) {
          Node field = read(type.children[index]);
          if (type.names[index].empty()) {  // a map's choice decodes as `type` and its alternative
            parts.push_back({field.bytes});
            std::ranges::move(field.parts, std::back_inserter(parts));
          } else {
            parts.push_back(std::move(field));
          }
        }
        break;
      default: cursor_.take(plain_size(type.kind));
    }
    return parts;
  }

  std::size_t size_;
  ByteCursor cursor_;
};

/// Returns the position of the item or field of `value` on the way to `wanted`, and extends `path`.
std::optional<std::size_t> step_toward(std::string_view wanted, const Value& value,
                                       std::string& path) {
  const auto* items = value.as<Value::List>();
  const auto* fields = value.as<Value::Record>();
  const std::size_t count = items != nullptr    ? items->size()
                            : fields != nullptr ? fields->size()
                                                : 0;
  for (std::size_t index = 0; index < count; ++index) {
    std::string next = items != nullptr ? entry_path(path, *items, index)
                                        : field_path(path, (*fields)[index].name);
    if (is_within(wanted, next)) {
      path = std::move(next);
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_within(std::string_view path, std::string_view parent) {
  return path.starts_with(parent) &&
         (path.size() == parent.size() || path[parent.size()] == '.' || path[parent.size()] == '[');
}

IndexedDocument::IndexedDocument(std::string name, const Type& type, ByteView bytes)
    : name_(std::move(name)), value_(decode(type, bytes)), root_(RangeReader(bytes).read(type)) {}

FoundField IndexedDocument::find(std::string_view path) const {
  FoundField found{&value_, root_.bytes};
  const Node* node = &root_;
  for (std::string reached = name_; reached != path;) {
    const std::optional<std::size_t> index = step_toward(path, *found.value, reached);
    if (!index || *index >= node->parts.size()) {
      // A diff names the order of a list as if it were a field.
      found.value = path == field_path(reached, "(order)") ? found.value : nullptr;
      break;
    }
    const auto* items = found.value->as<Value::List>();
    found.value =
        items != nullptr ? &(*items)[*index] : &(*found.value->as<Value::Record>())[*index].value;
    node = &node->parts[*index];
    found.bytes = node->bytes;
    if (const auto* fields = found.value->as<Value::Record>();
        fields != nullptr && items != nullptr) {
      const auto id = std::ranges::find(*fields, "id", &Value::Field::name) - fields->begin();
      found.id = id < std::ssize(node->parts) ? node->parts[id].bytes : found.id;
    }
  }
  return found;
}

}  // namespace lockstep
