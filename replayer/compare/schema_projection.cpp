#include "replayer/compare/schema_projection.h"

#include <algorithm>

#include "core/contract/byte_cursor.h"

namespace lockstep {
namespace {

void require(bool holds) { ByteCursor::require(holds, "it does not fit its type"); }

const Type& child_of(const Type& type, std::size_t index) {
  require(index < type.children.size());
  return type.children[index];
}

const Type* child_named(const Type& type, const std::string& name) {
  const auto found = std::find(type.names.begin(), type.names.end(), name);
  return found != type.names.end() ? &child_of(type, found - type.names.begin()) : nullptr;
}

/// Returns `own` without the fields that `known` lacks. Unknown variant alternatives, and records
/// with no known field, are kept so that the reader rejects them by name.
Type projected(const Type& own, const Type& known, const std::string& path,
               std::vector<std::string>& dropped) {
  if (own.kind != known.kind || own.children.empty()) {
    return own;
  }
  if (own.kind == TypeKind::list || own.kind == TypeKind::optional) {
    const std::string item = own.kind == TypeKind::list ? path + "[]" : path;
    return {own.kind, {}, {projected(child_of(own, 0), child_of(known, 0), item, dropped)}};
  }
  Type narrow{own.kind};
  for (std::size_t index = 0; index < own.names.size(); ++index) {
    const std::string& name = own.names[index];
    const Type& child = child_of(own, index);
    const Type* match = child_named(known, name);
    if (match == nullptr && own.kind == TypeKind::record) {
      dropped.push_back(field_path(path, name));
      continue;
    }
    narrow.names.push_back(name);
    narrow.children.push_back(
        match != nullptr ? projected(child, *match, field_path(path, name), dropped) : child);
  }
  return narrow.names.empty() ? own : narrow;
}

/// Copies canonical bytes, skipping dropped fields. A null `narrow` marks a dropped field.
class Filter {
 public:
  explicit Filter(ByteView bytes) : rest_(bytes) {}

  SchemaProjection::Result result;

  void pass(const Type& own, const Type* narrow) {
    const auto pass_child = [&](std::size_t index) {
      pass(child_of(own, index), narrow != nullptr ? &child_of(*narrow, index) : nullptr);
    };
    switch (own.kind) {
      case TypeKind::boolean:
      case TypeKind::enumeration: take(1, narrow); return;
      case TypeKind::text: take(count(4, narrow), narrow); return;
      case TypeKind::choice: pass_child(count(1, narrow)); return;
      case TypeKind::record: pass_fields(own, narrow); return;
      case TypeKind::optional:
      case TypeKind::list:
        for (auto left = count(own.kind == TypeKind::list ? 4 : 1, narrow); left > 0; --left) {
          pass_child(0);
        }
        return;
      default: require(plain_size(own.kind) > 0); take(plain_size(own.kind), narrow);
    }
  }

 private:
  void pass_fields(const Type& own, const Type* narrow) {
    require(!own.names.empty());
    std::size_t next = 0;  // `narrow` keeps the order of `own`
    for (std::size_t index = 0; index < own.names.size(); ++index) {
      const bool kept = narrow != nullptr && next < narrow->names.size() &&
                        narrow->names[next] == own.names[index];
      pass(child_of(own, index), kept ? &child_of(*narrow, next++) : nullptr);
    }
  }

  ByteView take(std::size_t size, const Type* narrow) {
    const ByteView taken = rest_.take(size);
    if (narrow != nullptr) {
      result.bytes.insert(result.bytes.end(), taken.begin(), taken.end());
    } else if (std::any_of(taken.begin(), taken.end(), [](auto byte) { return byte != 0; })) {
      result.dropped_only_zeros = false;
    }
    return taken;
  }

  std::uint32_t count(std::size_t size, const Type* narrow) {
    std::uint32_t number = 0;
    std::memcpy(&number, take(size, narrow).data(), size);
    return number;
  }

  ByteCursor rest_;
};

}  // namespace

SchemaProjection::SchemaProjection(Type own, const Type& known, const std::string& path)
    : own_(std::move(own)), narrow_(projected(own_, known, path, dropped_)) {}

SchemaProjection::Result SchemaProjection::apply(ByteView bytes) const {
  if (dropped_.empty() || bytes.empty()) {
    return {{bytes.begin(), bytes.end()}};
  }
  Filter filter(bytes);
  filter.pass(own_, &narrow_);
  return std::move(filter.result);
}

}  // namespace lockstep
