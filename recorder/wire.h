#pragma once

// The parts of recording.capnp that the file and the RPC between builds both use.

#include "recorder/recording.capnp.h"
#include "recorder/recording.h"

namespace lockstep {

template <class List>
unsigned count_of(const List& list) {
  return static_cast<unsigned>(list.size());
}

inline capnp::Data::Reader data_of(ByteView bytes) { return {bytes.data(), bytes.size()}; }

void fill(wire::Type::Builder out, const Type& type);
void fill(wire::Document::Builder out, const Document& document);
void fill(capnp::List<wire::Number>::Builder out, const TuningOverrides& numbers);
void fill(wire::Span::Keyframe::Builder out, const Keyframe& keyframe);
void fill(wire::Header::Builder out, const Header& header);

inline std::string read(capnp::Text::Reader text) { return {text.begin(), text.end()}; }
inline Bytes read(capnp::Data::Reader data) { return {data.begin(), data.end()}; }

Type read(wire::Type::Reader in);
Document read(wire::Document::Reader in);
TuningOverrides read(capnp::List<wire::Number>::Reader in);
Keyframe read(wire::Span::Keyframe::Reader in);
Header read(wire::Header::Reader in);

}  // namespace lockstep
