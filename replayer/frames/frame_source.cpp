#include "replayer/frames/frame_source.h"

#include <cstring>

#include "replayer/compare/schema_projection.h"

namespace lockstep {
namespace {

/// Reads this build's own layout. `decode` makes a tree of values, which is too slow for each tick.
class Unpacker {
 public:
  explicit Unpacker(ByteView bytes) : left_(bytes) {}

  template <class T>
  void read(T& value) {
    if constexpr (detail::is_list<T>) {
      std::uint32_t count = 0;
      read(count);
      require(count <= left_.size());
      value.resize(count);
      for (auto& item : value) {
        read(item);
      }
    } else if constexpr (HasFields<T>) {
      for_each_field(value,
                     [this](std::string_view /*name*/, auto& member) { this->read(member); });
    } else {
      require(sizeof value <= left_.size());
      std::memcpy(&value, left_.data(), sizeof value);
      left_ = left_.subspan(sizeof value);
      if constexpr (NamedEnum<T>) {
        require(index_of(value) < names_of<T>.size());
      }
    }
  }

  [[nodiscard]] ByteView left() const { return left_; }

 private:
  static void require(bool holds) {
    if (!holds) {
      throw Error("an observation does not fit its layout");
    }
  }

  ByteView left_;
};

}  // namespace

const Observation& FrameSource::observation() {
  const std::optional<Keyframe> keyframe = state();
  if (!keyframe) {
    throw Error("the observation of tick " + std::to_string(frame().tick) + " was not stored");
  }
  return decoded_ = observation_in(*keyframe, header());
}

Observation observation_in(const Keyframe& keyframe, const Header& header) {
  Observation observation;
  read_observation(keyframe.observation, header, observation);
  return observation;
}

void read_observation(ByteView bytes, const Header& header, Observation& observation) {
  static const Type own_layout = type_of<Observation>();
  if (header.observation_type != own_layout) {
    observation = read_known<Observation>(
        {observation_layout(header.observation_type, bytes), {bytes.begin(), bytes.end()}});
    return;
  }
  Unpacker unpacker(bytes);
  unpacker.read(observation);
  observation.details.clear();
  if (!unpacker.left().empty()) {
    using Details = std::vector<ObservedDetails>;
    observation.details = from_value<Details>(decode(type_of<Details>(), unpacker.left()));
  }
}

}  // namespace lockstep
