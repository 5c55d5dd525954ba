#pragma once

// Finds a field in a document by the path that a diff gives it.

#include <string>
#include <vector>

#include "core/contract/document.h"

namespace lockstep {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct FoundField {
  const Value* value = nullptr;  ///< null if the document lacks it
  ByteRange bytes;               ///< its own, or else those of the innermost part that is there
  std::optional<ByteRange> id;   ///< of the innermost item on its path that has one
};

/// A decoded document that knows the bytes of each value.
class IndexedDocument {
 public:
  /// `name` is the path of the whole. Throws as `decode` does.
  IndexedDocument(std::string name, const Type& type, ByteView bytes);

  /// `path` begins with the document's name. The result points into this object.
  [[nodiscard]] FoundField find(std::string_view path) const;

  /// The bytes of a value and of its items or fields.
  struct Node {
    ByteRange bytes;
    std::vector<Node> parts{};
  };

 private:
  std::string name_;
  Value value_;
  Node root_;
};

/// Whether `path` is `parent` or lies under it.
bool is_within(std::string_view path, std::string_view parent);

}  // namespace lockstep
