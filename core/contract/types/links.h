#pragma once

#include <string>
#include <vector>

#include "core/contract/value.h"

namespace lockstep::detail {

/// Its address stands for `T`.
template <class T>
inline constexpr char type_key = 0;

/// Turns stored ids back into pointers. While state is read, it collects the objects that have an
/// id and the pointers that name one; neither may move until `resolve`.
class Links {
 public:
  struct Pointer {
    const void* type;  ///< the `type_key` of its target
    Value id;
    std::string path;
    void* address;
    void (*set)(void* address, void* target);
  };

  /// `record` is the value that `object` was read from. Without an `id`, it is ignored.
  void add_object(const void* type, const Value& record, void* object);
  void add_pointer(Pointer pointer);

  /// Sets every pointer. Throws a `FieldError` unless exactly one object has its id.
  void resolve() const;

 private:
  struct Object {
    const void* type;
    Value id;
    void* address;
  };

  std::vector<Object> objects_;
  std::vector<Pointer> pointers_;
};

}  // namespace lockstep::detail
