#include "core/city/entity_names.h"

#include <algorithm>
#include <string>

namespace lockstep {

void EntityNames::bind(const Name& name, std::span<const std::pair<EntityId, Name>> parts) {
  const std::uint32_t whole = index_of(alias_of(name.view()));
  std::erase_if(entries, [&](const Entry& each) { return each.whole == whole; });
  for (const auto& [id, part] : parts) {
    const std::uint32_t alias = index_of(alias_of(part.view()));
    entries.insert(std::ranges::lower_bound(entries, alias, {}, &Entry::alias), {alias, whole, id});
  }
}

EntityId EntityNames::resolve(EntityId id) const {
  const auto found = std::ranges::lower_bound(entries, index_of(id), {}, &Entry::alias);
  return found != entries.end() && found->alias == index_of(id) ? found->id : id;
}

std::vector<std::pair<EntityId, Name>> name_parts(const Name& name,
                                                  std::span<const SimCommand> commands) {
  std::vector<std::pair<EntityId, Name>> parts;
  const auto add = [&](EntityId id, const std::string& part) {
    parts.emplace_back(id, parts.empty() ? name : Name(std::string(name.view()) + "." + part));
  };
  const auto number = [&] { return std::to_string(parts.size() + 1); };
  int riders = 0;
  for (const SimCommand& command : commands) {
    if (const auto* car = std::get_if<SpawnVehicle>(&command)) {
      add(car->id, number());
      if (car->driver != EntityId::none) {
        add(car->driver, "driver");
      }
    } else if (const auto* body = std::get_if<SpawnCharacter>(&command)) {
      add(body->id, body->vehicle != EntityId::none ? "rider" + std::to_string(++riders)
                    : body->species == Species::dog ? "dog"
                                                    : number());
    } else if (const auto* prop = std::get_if<SpawnProp>(&command)) {
      add(prop->id, number());
    }
  }
  return parts;
}

}  // namespace lockstep
