#pragma once

#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

/// A place where two carriageways cover the same ground, as seen from above, and not because they
/// meet at a junction nearby. Each is listed from both sides.
struct Overlap {
  std::size_t link = 0;
  std::size_t other = 0;
  LinePoint here;      ///< on `link`
  LinePoint there;     ///< the nearest place on `other`
  float depth = 0.0F;  ///< m that they would have to move apart
};

/// Looks every two metres along every link.
std::vector<Overlap> overlaps_of(const Links& links);

/// Whether the centre lines cross, anywhere but at their ends.
bool cross_each_other(const Link& a, const Link& b);

}  // namespace lockstep::osm
