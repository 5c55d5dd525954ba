#pragma once

#include <string>
#include <vector>

#include "core/contract/document.h"
#include "core/contract/from_value.h"

namespace lockstep {

/// Projects data onto the fields that another build's version of the struct also has.
class SchemaProjection {
 public:
  /// `path` is the prefix of the names in `dropped`.
  SchemaProjection(Type own, const Type& known, const std::string& path);

  /// Returns `own` without the fields that `known` lacks, at any depth.
  [[nodiscard]] const Type& type() const { return narrow_; }

  /// Returns the paths of the dropped fields, such as `sim.vehicles[].fuel`.
  [[nodiscard]] const std::vector<std::string>& dropped() const { return dropped_; }

  struct Result {
    Bytes bytes;
    bool dropped_only_zeros = true;  ///< an empty list or optional is zeros too
  };

  /// Converts bytes laid out as `own` to `type()`. Throws `Error` for bytes that do not fit.
  [[nodiscard]] Result apply(ByteView bytes) const;

 private:
  Type own_;
  std::vector<std::string> dropped_;
  Type narrow_;
};

/// Reads a struct that another build wrote, without the fields that this build does not know.
template <class T>
T read_known(const Document& document) {
  const SchemaProjection projection(document.type, type_of<T>(), {});
  return from_value<T>(decode(projection.type(), projection.apply(document.bytes).bytes));
}

}  // namespace lockstep
