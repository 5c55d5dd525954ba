#pragma once

// What reaches the city from outside in one tick. Recordings store it.

#include <vector>

#include "core/city/commands.h"
#include "core/city/composition.h"
#include "core/contract/document.h"
#include "core/contract/from_value.h"

namespace lockstep {

/// Any command: a variant of the city's own and of every director's.
using CityCommand = AllDirectors::Command<OwnCommands>;

struct PlayerInput {
  std::uint8_t player = 1;
  Input input;
  LOCKSTEP_FIELDS(player, input)
};

struct TickInput {
  std::vector<CityCommand> commands;  ///< executed first
  std::vector<PlayerInput> inputs;    ///< only those that changed: an input holds until the next
  LOCKSTEP_FIELDS(commands, inputs)

  [[nodiscard]] bool empty() const { return commands.empty() && inputs.empty(); }
};

// These are slow to compile, so codecs.cpp instantiates them for everybody.
extern template Type type_of<CityCommand>();
extern template Type type_of<TickInput>();
extern template Bytes pack(const CityCommand&);
extern template Bytes pack(const TickInput&);
extern template CityCommand from_value(const Value&, const std::string&);
extern template TickInput from_value(const Value&, const std::string&);

}  // namespace lockstep
