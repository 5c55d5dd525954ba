#pragma once

namespace lockstep {

/// A list of types, for a template to unpack.
template <class... Types>
struct TypeList {};

}  // namespace lockstep
