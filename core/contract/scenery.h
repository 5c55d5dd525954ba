#pragma once

// The static geometry of a level, as the viewer and the reports draw it.

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/vec2.h"

namespace lockstep {

/// What a shape shows.
LOCKSTEP_ENUM(Layer, road, track, junction, lane_line, centre_line, arrow, stop_line, building,
              stop, floor, slope, tread, block, park, field, square, water, crossing, door, bench,
              counter, post, hydrant, tree, parapet, garage, ladder)

struct Shape {
  Layer layer = Layer::road;
  std::vector<Vec2> points;
  float width = 0.0F;  ///< m, of the line through the points; 0 fills them as a polygon
  float y = 0.0F;      ///< m: above 0 on a bridge, below it in a tunnel
  LOCKSTEP_FIELDS(layer, points, width, y)
};

/// A bar across a lane, in the colour of one of the observation's lights.
struct Lamp {
  Vec2 from;
  Vec2 to;
  std::uint32_t light = 0;
  LOCKSTEP_FIELDS(from, to, light)
};

/// The level as plain shapes, for drawing. It is not hashed.
struct Scenery {
  std::string name;
  std::string credit;  ///< shown wherever the level is
  std::vector<Shape> shapes;
  std::vector<Lamp> lamps;
  LOCKSTEP_FIELDS(name, credit, shapes, lamps)
};

}  // namespace lockstep
