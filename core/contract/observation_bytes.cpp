#include "core/contract/observation_bytes.h"

#include "core/contract/validate_document.h"

namespace lockstep {

Packed pack_observation(Bytes& scratch, const Observation& observation) {
  if (observation.details.empty()) {
    return pack_into(scratch, observation);
  }
  scratch.resize(std::max(scratch.size(), detail::packed_bound(observation) +
                                              detail::packed_bound(observation.details)));
  detail::Packer packer{scratch.data()};
  packer.write(observation);
  packer.write(observation.details);
  return {{scratch.data(), packer.cursor}, packer.nans.found()};
}

Bytes pack_observation(const Observation& observation) {
  Bytes bytes;
  bytes.resize(pack_observation(bytes, observation).bytes.size());
  return bytes;
}

Type with_details(Type listed) {
  listed.names.emplace_back("details");
  listed.children.push_back(type_of<std::vector<ObservedDetails>>());
  return listed;
}

Type observation_layout(const Type& listed, ByteView bytes) {
  return has_trailing_bytes(listed, bytes) ? with_details(listed) : listed;
}

}  // namespace lockstep
