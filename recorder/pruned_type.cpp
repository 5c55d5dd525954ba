#include "recorder/pruned_type.h"

#include <array>

#include "core/contract/byte_cursor.h"
#include "core/contract/validate_document.h"

namespace lockstep {
namespace {

/// Reads one value of `type`, and adds to `used` the parts that it has.
void add_used_parts(const Type& type, ByteCursor& bytes, Type& used) {
  used.kind = type.kind;
  const auto use_child = [&](std::size_t index) {
    used.children.resize(std::max(used.children.size(), index + 1), unused_type());
    add_used_parts(type.children[index], bytes, used.children[index]);
  };
  const auto use_name = [&](std::size_t index) {
    used.names.resize(std::max(used.names.size(), index + 1));
    used.names[index] = type.names[index];
    return index;
  };
  const auto use_items = [&](std::size_t count) {
    used.children.resize(1, unused_type());
    for (; count > 0; --count) {
      use_child(0);
    }
  };
  switch (type.kind) {
    case TypeKind::boolean: bytes.take(1); break;
    case TypeKind::text: bytes.take(bytes.number<std::uint32_t>()); break;
    case TypeKind::enumeration: use_name(bytes.below(type.names.size())); break;
    case TypeKind::optional: use_items(bytes.below(2)); break;
    case TypeKind::list: use_items(bytes.number<std::uint32_t>()); break;
    case TypeKind::choice: use_child(use_name(bytes.below(type.names.size()))); break;
    case TypeKind::record:
      for (std::size_t index = 0; index < type.children.size(); ++index) {
        use_child(use_name(index));
      }
      break;
    default: bytes.take(plain_size(type.kind));
  }
}

}  // namespace

Type unused_type() { return {TypeKind::enumeration}; }

Type pruned(const Type& type, std::span<const ByteView> values) {
  Type used = unused_type();
  for (const ByteView value : values) {
    validate_layout(type, value);
    ByteCursor bytes(value);
    add_used_parts(type, bytes, used);
  }
  return used;
}

Document pruned(const Document& document) {
  return {pruned(document.type, std::array{ByteView(document.bytes)}), document.bytes};
}

bool is_pruning_of(const Type& part, const Type& whole) {
  if (part == unused_type()) {
    return true;
  }
  if (part.kind != whole.kind || part.names.size() > whole.names.size() ||
      part.children.size() > whole.children.size() ||
      (part.kind == TypeKind::record && part.names != whole.names)) {
    return false;
  }
  return std::equal(
             part.names.begin(), part.names.end(), whole.names.begin(),
             [](const auto& own, const auto& other) { return own.empty() || own == other; }) &&
         std::equal(part.children.begin(), part.children.end(), whole.children.begin(),
                    is_pruning_of);
}

}  // namespace lockstep
