// Generates the town's roads: the lattice's streets, three bridges, and a loop of country road with
// two farms.

#include <algorithm>

#include "core/base/trig.h"
#include "core/world/town/town_context.h"

namespace lockstep {
namespace {

constexpr float verge = 4.4F;        // m beyond a kerb that nothing is built on
constexpr float corner_room = 7.0F;  // m round a junction, for the swing of a bus
constexpr float bridge_deck = 3.6F;  // m
constexpr float farm_track = 75.0F;  // m
constexpr int segments_per_street = 6;
constexpr TownCell hub = TownLattice::centre;

constexpr std::array<std::string_view, 26> street_names{
    "Alder", "Baker",   "Chapel", "Cooper", "Dyer",  "Elm",    "Foundry", "Garden", "Hazel",
    "Ivy",   "Juniper", "King",   "Linden", "Mason", "Nelson", "Orchard", "Potter", "Queen",
    "Rope",  "Station", "Tanner", "Union",  "Vine",  "Weaver", "Yew",     "Abbey"};

struct TownEdge {
  TownCell from;
  TownCell to;
  StreetRank rank{};

  [[nodiscard]] bool runs_north() const { return from.column == to.column; }
  [[nodiscard]] bool is_bridge() const {
    return runs_north() && from.row == TownLattice::river_row;
  }
};

std::string id_of(TownCell cell) {
  return std::to_string(cell.column) + "/" + std::to_string(cell.row);
}

int arms_at(TownCell cell, const std::vector<TownEdge>& edges,
            StreetRank min_rank = StreetRank::side) {
  return static_cast<int>(std::ranges::count_if(edges, [&](const TownEdge& edge) {
    return (edge.from == cell || edge.to == cell) && edge.rank >= min_rank;
  }));
}

StreetRank rank_of(const TownEdge& edge, const TownLattice& lattice) {
  const auto [column, row] = edge.from;
  if (edge.runs_north() ? column == hub.column : row == hub.row) {
    return StreetRank::avenue;
  }
  const bool main = edge.runs_north() ? column == lattice.bridges[0] || column == lattice.bridges[1]
                                      : row == 1 || row == TownLattice::river_row + 1 || row == 8;
  return main ? StreetRank::main : StreetRank::side;
}

/// Returns the sides of the built blocks and the bridges, minus some side streets between two
/// crossroads.
std::vector<TownEdge> choose_edges(TownContext& town) {
  const TownLattice& lattice = town.lattice;
  std::vector<TownEdge> edges;
  for (int row = 0; row <= TownLattice::rows; ++row) {
    for (int column = 0; column <= TownLattice::columns; ++column) {
      for (const TownCell step : {TownCell{1, 0}, {0, 1}}) {
        TownEdge edge{{column, row}, {column + step.column, row + step.row}};
        edge.rank = rank_of(edge, lattice);
        if (lattice.is_built(edge.from) ||
            lattice.is_built({column - step.row, row - step.column}) ||
            (edge.is_bridge() && edge.rank != StreetRank::side)) {
          edges.push_back(edge);
        }
      }
    }
  }
  for (std::size_t index = edges.size(); index-- > 0;) {
    const TownEdge edge = edges[index];
    if (edge.rank == StreetRank::side && arms_at(edge.from, edges) == 4 &&
        arms_at(edge.to, edges) == 4 && town.chance(lattice.theme(edge.from).merged)) {
      edges.erase(edges.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  return edges;
}

void add_street(TownContext& town, LevelRoad road, const std::vector<Vec2>& points, StreetRank rank,
                const TownTheme* theme) {
  const TownStreet street{Polyline(points), static_cast<float>(road.lanes) * road.lane_width, rank,
                          theme};
  for (std::size_t index = 1; index < points.size(); ++index) {
    town.occupancy.take(box_along(points[index - 1], points[index], street.half_width + verge));
  }
  for (const LinePoint& end : {street.centre.front(), street.centre.back()}) {
    town.occupancy.take(Box{end.at, end.direction}.grown(street.half_width + corner_room));
  }
  road.via.assign(points.begin() + 1, points.end() - 1);
  town.level.roads.push_back(std::move(road));
  town.streets.push_back(street);
}

/// Returns a street's centre line. It follows the lattice's warp, and a side street also bows.
std::vector<Vec2> line_of(const TownEdge& edge, TownContext& town) {
  const TownLattice& lattice = town.lattice;
  const auto on_lattice = [&](float share) {
    return lattice.place(
        lerp(static_cast<float>(edge.from.column), static_cast<float>(edge.to.column), share),
        lerp(static_cast<float>(edge.from.row), static_cast<float>(edge.to.row), share));
  };
  const Vec2 from = lattice.junction(edge.from);
  const Vec2 to = lattice.junction(edge.to);
  const float max_offset =
      edge.rank == StreetRank::side ? 0.5F * lattice.theme(edge.from).crooked : 0.0F;
  const Vec2 bow = right_of(normalized(to - from)) * town.random.between(-max_offset, max_offset);
  std::vector<Vec2> points{from};
  for (int segment = 1; segment < segments_per_street; ++segment) {
    const float share = static_cast<float>(segment) / segments_per_street;
    points.push_back(on_lattice(share) +
                     lerp(from - on_lattice(0.0F), to - on_lattice(1.0F), share) +
                     bow * (4.0F * share * (1.0F - share)));
  }
  points.push_back(to);
  return points;
}

void add_edge(TownContext& town, const TownEdge& edge, std::size_t first_name) {
  const TownTheme& theme = town.lattice.theme(edge.from);
  const bool avenue = edge.rank == StreetRank::avenue;
  const bool side = edge.rank == StreetRank::side;
  const int line = edge.runs_north() ? edge.from.column : TownLattice::columns + 1 + edge.from.row;
  // Seven shares no factor with the number of names, so no two lines share one.
  std::string name(
      street_names[(first_name + 7 * static_cast<std::size_t>(line)) % street_names.size()]);
  const char* lesser = side ? (edge.runs_north() ? " Lane" : " Street") : " Road";
  name += edge.is_bridge() ? " Bridge" : (avenue ? " Avenue" : lesser);
  add_street(town,
             {.name = name,
              .from = id_of(edge.from),
              .to = id_of(edge.to),
              .lanes = static_cast<std::uint8_t>(avenue ? 2 : 1),
              .lane_width = edge.rank == StreetRank::main ? 4.0F : 3.5F,
              .limit = side ? theme.limit : 50.0F,
              .y = edge.is_bridge() ? std::optional(bridge_deck) : std::nullopt},
             line_of(edge, town), edge.rank, edge.is_bridge() ? nullptr : &theme);
}

/// Adds a road along a Bézier curve in lattice coordinates, where `x` is a column and `z` a row.
void add_country_road(TownContext& town, const LevelNode& from, const LevelNode& to,
                      const std::array<Vec2, 4>& curve, const std::string& name) {
  std::vector<Vec2> points;
  append_curve(points, curve[0], curve[1], curve[2], curve[3]);
  for (Vec2& point : points) {
    point = town.lattice.place(point.x, point.z);
  }
  points.front() = from.at;
  points.back() = to.at;
  add_street(town,
             {.name = name,
              .from = from.id,
              .to = to.id,
              .lane_width = 3.75F,
              .limit = country_theme.limit,
              .kind = RoadKind::country},
             points, StreetRank::country, &country_theme);
}

/// Adds a road from one end of the east-west avenue, past a farm, to the fork north of the town.
void add_country_loop(TownContext& town, const std::vector<TownEdge>& edges, const LevelNode& fork,
                      Vec2 fork_at, int way) {
  TownCell gate = hub;
  while (arms_at({gate.column + way, gate.row}, edges, StreetRank::avenue) > 0) {
    gate.column += way;
  }
  const Vec2 out{static_cast<float>(way), 0.0F};
  const Vec2 start{static_cast<float>(gate.column), hub.row};
  const Vec2 bend = Vec2{hub.column, town.random.between(9.4F, 10.2F)} + out * 7.2F;
  const Vec2 onward = Vec2{0.0F, 0.9F} - out * 0.5F;
  const std::string name = way < 0 ? "Mill" : "Home";
  const LevelNode turning{name + " Farm gate", town.lattice.place(bend.x, bend.z)};
  add_country_road(town, {id_of(gate), town.lattice.junction(gate)}, turning,
                   {start, Vec2{hub.column, hub.row} + out * 8.6F, bend - onward * 1.6F, bend},
                   name + " Farm Road");
  add_country_road(town, turning, fork, {bend, bend + onward * 2.0F, fork_at + out * 3.0F, fork_at},
                   name + " Farm Road");
  const Vec2 away = right_of(town.streets.back().centre.front().direction) * out.x;
  const LevelNode yard{name + " Farm", turning.at + away * farm_track};
  town.level.nodes.insert(town.level.nodes.end(), {turning, yard});
  add_street(
      town,
      {.name = yard.id, .from = turning.id, .to = yard.id, .limit = 20.0F, .kind = RoadKind::dirt},
      {turning.at, yard.at}, StreetRank::track, nullptr);
}

void add_country(TownContext& town, const std::vector<TownEdge>& edges) {
  const Vec2 edge_of_town{hub.column, TownLattice::rows};
  const Vec2 fork_at = edge_of_town + Vec2{0.0F, town.random.between(1.6F, 2.1F)};
  const LevelNode fork{"fork", town.lattice.place(fork_at.x, fork_at.z)};
  const TownCell gate{hub.column, TownLattice::rows};
  town.level.nodes.push_back(fork);
  add_country_road(
      town, {id_of(gate), town.lattice.junction(gate)}, fork,
      {edge_of_town, lerp(edge_of_town, fork_at, 0.3F), lerp(edge_of_town, fork_at, 0.7F), fork_at},
      "Toll Road");
  add_country_loop(town, edges, fork, fork_at, -1);
  add_country_loop(town, edges, fork, fork_at, 1);
}

}  // namespace

void generate_streets(TownContext& town) {
  const std::vector<TownEdge> edges = choose_edges(town);
  for (int row = 0; row <= TownLattice::rows; ++row) {
    for (int column = 0; column <= TownLattice::columns; ++column) {
      const TownCell cell{column, row};
      const int arms = arms_at(cell, edges);
      if (arms > 0) {
        town.level.nodes.push_back({id_of(cell), town.lattice.junction(cell)});
      }
      const bool on_an_avenue = arms_at(cell, edges, StreetRank::avenue) > 0;
      if (arms == 4 && (on_an_avenue || arms_at(cell, edges, StreetRank::main) == 4)) {
        town.level.lights.push_back(town.lattice.junction(cell));
      }
    }
  }
  const std::size_t first_name = town.random.below(street_names.size());
  for (const TownEdge& edge : edges) {
    add_edge(town, edge, first_name);
  }
  add_country(town, edges);
}

}  // namespace lockstep
