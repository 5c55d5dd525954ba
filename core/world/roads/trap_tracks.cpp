#include "core/world/roads/trap_tracks.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lockstep {
namespace {

constexpr float min_circuit_fraction = 0.2F;  // of the longest circuit, for another to count
constexpr float min_bus_circuit = 200.0F;     // m
constexpr std::uint32_t unseen = ~0U;

/// For each node, the nodes that its edges lead to, all stored in one array.
class Graph {
 public:
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  Graph(std::size_t nodes, std::span<const Edge> edges) : starts_(nodes + 1), ends_(edges.size()) {
    for (const Edge& edge : edges) {
      ++starts_[edge.first];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t index = edges.size(); index-- > 0;) {
      ends_[--starts_[edges[index].first]] = edges[index].second;
    }
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::uint32_t node) const {
    return std::span(ends_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;
};

/// Depth-first search: gives `label` to every unlabelled node reachable from `start`, and appends
/// them to `finished` in post-order.
void explore(const Graph& graph, std::uint32_t start, std::uint32_t label,
             std::vector<std::uint32_t>& labels, std::vector<std::uint32_t>& finished) {
  if (labels[start] != unseen) {
    return;
  }
  labels[start] = label;
  std::vector<std::pair<std::uint32_t, std::size_t>> path{{start, 0}};
  while (!path.empty()) {
    const std::uint32_t node = path.back().first;
    const std::size_t edge = path.back().second++;
    if (edge == graph[node].size()) {
      finished.push_back(node);
      path.pop_back();
    } else if (const std::uint32_t next = graph[node][edge]; labels[next] == unseen) {
      labels[next] = label;
      path.emplace_back(next, 0);
    }
  }
}

/// Kosaraju's strongly connected components: for each node, one member of its component.
std::vector<std::uint32_t> components(const Graph& onward, const Graph& backward) {
  std::vector<std::uint32_t> labels(onward.size(), unseen);
  std::vector<std::uint32_t> order;
  for (std::uint32_t node = 0; node < onward.size(); ++node) {
    explore(onward, node, 0, labels, order);
  }
  labels.assign(onward.size(), unseen);
  std::vector<std::uint32_t> unused;
  std::reverse(order.begin(), order.end());
  for (const std::uint32_t node : order) {
    explore(backward, node, node, labels, unused);
  }
  return labels;
}

bool has_open_turn(const Track& lane, const Tracks& tracks, VehicleSize size) {
  return std::any_of(lane.next.begin(), lane.next.end(),
                     [&](TrackId turn) { return tracks[turn].open[size]; });
}

/// Closes each turn after which a restriction would leave a vehicle no way on, in whichever lane of
/// the road it then is. Returns whether there was any.
bool close_turns_before_bars(Tracks& tracks, VehicleSize size) {
  bool closed = false;
  for (Track& turn : tracks.turns()) {
    const Track& entered = tracks[turn.next[0]];
    const auto is_allowed = [&](TrackId next) {
      const std::vector<TrackId>& barred = tracks[next].barred_after;
      return tracks[next].open[size] && std::count(barred.begin(), barred.end(), turn.from) == 0;
    };
    for (const Track& lane : std::span(&entered - entered.from_kerb, entered.abreast)) {
      if (turn.open[size] && lane.open[size] && has_open_turn(lane, tracks, size) &&
          std::none_of(lane.next.begin(), lane.next.end(), is_allowed)) {
        turn.open[size] = false;
        closed = true;
      }
    }
  }
  return closed;
}

/// Returns, for each track that is not labelled yet, the number of tracks to the level's edge.
std::vector<std::uint32_t> steps_to_the_edge(const Tracks& tracks, VehicleSize size,
                                             const Graph& backward,
                                             const std::vector<std::uint32_t>& labels) {
  std::vector<std::uint32_t> steps(labels.size(), unseen);
  std::vector<std::uint32_t> queue;
  const auto reach = [&](std::uint32_t index, std::uint32_t count) {
    const Track& track = tracks.all[index];
    // A bus must not be led out by lanes that look as if they led on.
    const bool may_leave = size == VehicleSize::car || track.is_turn || track.outbound;
    if (labels[index] == unseen && steps[index] == unseen && may_leave) {
      steps[index] = count;
      queue.push_back(index);
    }
  };
  for (const Track& lane : tracks.lanes()) {
    if (lane.at_edge && lane.open[size]) {
      reach(index_of(tracks.id_of(lane)), 0);
    }
  }
  for (std::size_t next = 0; next < queue.size();) {
    const std::uint32_t index = queue[next++];
    for (const std::uint32_t before : backward[index]) {
      reach(before, steps[index] + 1);
    }
  }
  return steps;
}

/// Adds to `leads_on` the tracks that lead only to the level's edge. Of a small circuit on the way,
/// only the turns toward the edge count, so that no vehicle goes round it for ever.
void label_outbound(Tracks& tracks, VehicleSize size, const Graph& backward,
                    const std::vector<std::uint32_t>& component,
                    std::vector<std::uint32_t>& leads_on) {
  const std::vector<std::uint32_t> steps = steps_to_the_edge(tracks, size, backward, leads_on);
  for (std::uint32_t index = 0; index < steps.size(); ++index) {
    Track& track = tracks.all[index];
    const std::uint32_t from = index_of(track.from);
    const bool circles =
        track.is_turn && component[from] == component[index] && steps[index] > steps[from];
    if (steps[index] != unseen && !circles) {
      leads_on[index] = 0;
    }
    if (size == VehicleSize::car && !track.is_turn) {
      track.outbound = steps[index] != unseen;
    }
  }
}

void close_once(Tracks& tracks, VehicleSize size) {
  const std::size_t count = tracks.all.size();
  std::vector<Graph::Edge> edges;
  for (std::uint32_t index = 0; index < count; ++index) {
    for (const TrackId next : tracks.all[index].next) {
      if (tracks.all[index].open[size] && tracks[next].open[size]) {
        edges.emplace_back(index, index_of(next));
      }
    }
  }
  const Graph onward(count, edges);
  for (Graph::Edge& edge : edges) {
    std::swap(edge.first, edge.second);
  }
  const Graph backward(count, edges);
  const std::vector<std::uint32_t> component = components(onward, backward);
  std::vector<float> lengths(count);  // a track that is alone in its component is in no circuit
  for (std::uint32_t index = 0; index < count; ++index) {
    lengths[component[index]] += component[index] != index ? tracks.all[index].length() : 0.0F;
  }
  const float longest = count == 0 ? 0.0F : *std::max_element(lengths.begin(), lengths.end());
  const bool cars_have_no_circuit =
      std::any_of(tracks.lanes().begin(), tracks.lanes().end(), [&](const Track& lane) {
        return lane.open.car && !lane.at_edge && !has_open_turn(lane, tracks, VehicleSize::car);
      });
  if (longest == 0.0F && cars_have_no_circuit) {
    return;
  }
  const float enough =
      max(min_circuit_fraction * longest, size == VehicleSize::bus ? min_bus_circuit : 1.0F);
  std::vector<std::uint32_t> leads_on(count, unseen);
  std::vector<std::uint32_t> unused;
  for (std::uint32_t index = 0; index < count; ++index) {
    if (lengths[index] >= enough) {
      explore(backward, index, 0, leads_on, unused);
    }
  }
  label_outbound(tracks, size, backward, component, leads_on);
  for (std::uint32_t index = 0; index < count; ++index) {
    Track& track = tracks.all[index];
    track.open[size] =
        leads_on[index] != unseen && (!track.is_turn || tracks[track.from].open[size]);
  }
}

}  // namespace

void close_trap_tracks(Tracks& tracks, VehicleSize size) {
  for (Track& lane : tracks.lanes()) {
    if (size == VehicleSize::car && lane.open.car && lane.closure == Closure::trap &&
        !has_open_turn(lane, tracks, size)) {
      lane.closure = Closure::no_turn;
    }
  }
  do {
    close_once(tracks, size);
  } while (close_turns_before_bars(tracks, size));
}

}  // namespace lockstep
