// The one instantiation of the readers and writers of the city's big structs.

#include "core/city/setup.h"
#include "core/city/tuning.h"

namespace lockstep {

template Type type_of<CityCommand>();
template Type type_of<TickInput>();
template Type type_of<CitySetup>();

template Bytes pack(const CityCommand&);
template Bytes pack(const TickInput&);
template Bytes pack(const CitySetup&);

template CityCommand from_value(const Value&, const std::string&);
template TickInput from_value(const Value&, const std::string&);
template CitySetup from_value(const Value&, const std::string&);

template std::vector<TuningEntry> list_tuning(const CityTuning&);
template CityTuning resolve_tuning(const TuningOverrides&);

}  // namespace lockstep
