#include "core/contract/types/links.h"

#include <map>

namespace lockstep::detail {

void Links::add_object(const void* type, const Value& record, void* object) {
  if (const Value* id = record.field("id")) {
    objects_.push_back({type, *id, object});
  }
}

void Links::add_pointer(Pointer pointer) { pointers_.push_back(std::move(pointer)); }

void Links::resolve() const {
  std::map<const void*, std::multimap<std::string, void*>> targets;
  for (const Pointer& pointer : pointers_) {
    targets[pointer.type];
  }
  for (const Object& object : objects_) {
    if (const auto wanted = targets.find(object.type); wanted != targets.end()) {
      wanted->second.emplace(to_text(object.id), object.address);
    }
  }
  for (const Pointer& pointer : pointers_) {
    const std::string id = to_text(pointer.id);
    const auto& by_id = targets[pointer.type];
    if (const std::size_t count = by_id.count(id); count != 1) {
      throw FieldError(pointer.path, "it points to the id " + id + ", which " +
                                         (count == 0 ? "no object" : "more than one object") +
                                         " of its type in the declared state has");
    }
    pointer.set(pointer.address, by_id.find(id)->second);
  }
}

}  // namespace lockstep::detail
