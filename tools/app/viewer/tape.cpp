#include "tools/app/viewer/tape.h"

#include "replayer/compare/schema_projection.h"

namespace lockstep::viewer {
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

 private:
  static void require(bool holds) {
    if (!holds) {
      throw Error("an observation does not fit its layout");
    }
  }

  ByteView left_;
};

}  // namespace

Tape::Tape(const std::filesystem::path& path) : name(path.string()) {
  Reader reader(path);
  header = reader.header();
  while (const TickRecord* record = reader.next()) {
    hashes.push_back(record->hashes);
    if (!record->input.empty()) {
      inputs.emplace(record->tick, record->input);
    }
    if (record->keyframe) {
      keyframes.emplace(record->tick, *record->keyframe);
    }
  }
  ending = reader.read_to_end();
  if (!keyframes.contains(0)) {
    throw Error(name + ": tick 0 has no keyframe; record it again");
  }
}

StepBatch Tape::batch(Tick from, Tick ticks) const {
  StepBatch batch{ticks, std::vector<Bytes>(ticks)};
  for (auto each = inputs.upper_bound(from); each != inputs.upper_bound(from + ticks); ++each) {
    batch.inputs[each->first - from - 1] = each->second;
  }
  return batch;
}

void Parting::compare(Tick at, const TickHashes& one, const TickHashes& other) {
  if (!tick && one != other) {
    tick = at;
  }
  if (!visible && one.observation != other.observation) {
    visible = at;
  }
}

Observation observation_in(const Keyframe& frame, const Header& header) {
  static const Type own_layout = type_of<Observation>();
  if (header.observation_type != own_layout) {
    return read_known<Observation>({header.observation_type, frame.observation});
  }
  Observation observation;
  Unpacker(frame.observation).read(observation);
  return observation;
}

}  // namespace lockstep::viewer
