#pragma once

#include <string>
#include <vector>

#include "core/contract/document.h"
#include "core/contract/from_value.h"

namespace lockstep {

/// Cuts data down to the fields that another build's struct has too.
class SchemaProjection {
 public:
  /// `path` is what `dropped` calls the data itself.
  SchemaProjection(Type own, const Type& known, const std::string& path);

  /// `own` without the fields that `known` lacks, at any depth.
  [[nodiscard]] const Type& type() const { return narrow_; }

  /// The fields that it leaves out: `sim.vehicles[].fuel`.
  [[nodiscard]] const std::vector<std::string>& dropped() const { return dropped_; }

  struct Result {
    Bytes bytes;
    bool dropped_only_zeros = true;  ///< an empty list or optional is zeros too
  };

  /// From the bytes of `own` to those of `type`. Throws `Error` for bytes that do not fit.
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
