#pragma once

// Finds roads that overlap or cross without sharing a junction.

#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

/// A point where two carriageways overlap in plan view, other than at a junction that they share.
/// Each overlap is listed once from each link.
struct Overlap {
  std::size_t link = 0;
  std::size_t other = 0;
  LinePoint here;      ///< on `link`
  LinePoint there;     ///< the nearest place on `other`
  float depth = 0.0F;  ///< m that they would have to move apart
};

/// Finds the overlaps by sampling every link every 2 m.
std::vector<Overlap> overlaps_of(const Links& links);

/// Returns whether the centre lines cross anywhere but at their ends.
bool cross_each_other(const Link& a, const Link& b);

}  // namespace lockstep::osm
