// Three peers play one match over loopback, with delayed inputs, prediction and rollback. Each
// keeps its last ticks in a ring, and writes them to peer-N.jsonl if another's hash differs from
// its own.
//
//   cc peers.c -o peers -pthread
//   ./peers --fault 2:137
//   lockstep diff --peers peer-*.jsonl
//
// The exit status is 0, 1 after a desync, or 2 after an error.

#include <pthread.h>

#include "loopback.h"
#include "ships.h"

static const char usage[] =
    "Usage: peers [--seed N] [--rollback N] [--fault PEER:TICK] [--trace FILE]\n"
    "  --rollback N       inputs arrive up to N ticks late: 0 to 60 (default: 6)\n"
    "  --fault PEER:TICK  peer 0, 1 or 2 miscomputes one tick, from 1 to 500\n"
    "  --trace FILE       run peer 0 alone, with no network, and write every tick; - is stdout\n";

enum { max_rollback = 60, max_fault_tick = 500, ring_ticks = 128, ring_bytes = 64 * 1024 };

static struct {
  uint32_t seed;
  int rollback, fault_peer, fault_tick;
  const char* trace;
} options = {.seed = 1, .rollback = 6, .fault_peer = -1};

typedef struct Peer {
  int player;
  int connections[player_count];
  uint32_t delay_rng;
  int delays[player_count];                   ///< ticks; each changes now and then
  int received[player_count];                 ///< the last tick of each player's real inputs
  Input inputs[last_tick + 1][player_count];  ///< real ones, and then predictions
  World worlds[last_tick + 1];
  int rollbacks;
  LockstepTrace trace;
  int desync_tick;  ///< or 0
  LockstepCopy copy;
  char file[16];
  pthread_t writer;
} Peer;

/// Returns the last tick that rests on no prediction.
static int confirmed_tick(const Peer* peer) {
  int tick = last_tick;
  for (int player = 0; player < player_count; ++player) {
    tick = peer->received[player] < tick ? peer->received[player] : tick;
  }
  return tick;
}

/// A player whose input has not arrived is predicted to hold the same key.
static void simulate(Peer* peer, int tick) {
  for (int player = 0; player < player_count; ++player) {
    if (tick > peer->received[player]) {
      peer->inputs[tick][player] = peer->inputs[peer->received[player]][player];
    }
  }
  World* world = &peer->worlds[tick];
  *world = peer->worlds[tick - 1];
  step(world, peer->inputs[tick]);
  if (peer->player == options.fault_peer && tick == options.fault_tick) {
    world->ships[1].vx += 0.25F;  // the planted fault
  }
  emit(&peer->trace, tick, peer->inputs[tick], world);
}

static void* write_ring(void* argument) {
  Peer* peer = argument;
  lockstep_write_file(&peer->copy, peer->file);
  return NULL;
}

/// At the first hash that differs, it copies the ring for another thread to write, and plays on.
static void compare_hash(Peer* peer, Packet packet) {
  uint64_t own = 0;
  if (peer->desync_tick == 0 && lockstep_tick_hash(&peer->trace, packet.hashed_tick, &own) &&
      own != packet.hash) {
    peer->desync_tick = packet.hashed_tick;
    lockstep_copy_ring(&peer->trace, confirmed_tick(peer), &peer->copy);
    require(pthread_create(&peer->writer, NULL, write_ring, peer) == 0, "peers: no thread");
  }
}

/// Sends this tick's input, and the hash of a tick so old that every peer has confirmed it.
static void send_to_all(Peer* peer, int tick) {
  Packet packet = {(int32_t)peer->inputs[tick][peer->player], tick - options.rollback - 1, 0};
  lockstep_tick_hash(&peer->trace, packet.hashed_tick, &packet.hash);
  for (int other = 0; other < player_count; ++other) {
    if (other != peer->player && !options.trace) {
      send_packet(peer->connections[other], packet);
    }
  }
}

/// Takes the packets that are due, and simulates up to `tick` from the first wrong prediction.
static void advance(Peer* peer, int tick) {
  Packet packets[player_count * (max_rollback + 1)];
  int count = 0;
  int from = tick;
  for (int other = 0; other < player_count; ++other) {
    if ((tick - 1) % (2 * options.rollback + 1) == 0) {
      peer->delays[other] = (int)next_random(&peer->delay_rng) % (options.rollback + 1);
    }
    const int delay = tick < last_tick ? peer->delays[other] : 0;  // the end waits for every input
    while (peer->received[other] < tick - delay) {
      const int at = ++peer->received[other];
      const Packet packet = options.trace
                                ? (Packet){(int32_t)pressed_key(options.seed, other, at), -1, 0}
                                : receive_packet(peer->connections[other]);
      from = at < from && peer->inputs[at][other] != (Input)packet.input ? at : from;
      peer->inputs[at][other] = (Input)packet.input;
      packets[count++] = packet;
    }
  }
  peer->rollbacks += from < tick ? 1 : 0;
  for (; from <= tick; ++from) {
    simulate(peer, from);
  }
  for (int each = 0; each < count; ++each) {  // only now does the ring hold what is confirmed
    compare_hash(peer, packets[each]);
  }
}

static void* play(void* argument) {
  Peer* peer = argument;
  peer->delay_rng = options.seed * player_count + (uint32_t)peer->player;
  peer->worlds[0] = first_world(options.seed);
  emit(&peer->trace, 0, peer->inputs[0], &peer->worlds[0]);
  for (int tick = 1; tick <= last_tick; ++tick) {
    peer->inputs[tick][peer->player] = pressed_key(options.seed, peer->player, tick);
    peer->received[peer->player] = tick;
    send_to_all(peer, tick);
    advance(peer, tick);
  }
  return NULL;
}

/// Says how a peer's match went, and returns its exit status.
static int finish(Peer* peer) {
  printf("peer %d: %d rollbacks, ", peer->player, peer->rollbacks);
  if (peer->desync_tick > 0) {
    pthread_join(peer->writer, NULL);
    printf("DESYNC at tick %d, %s %s\n", peer->desync_tick,
           lockstep_copy_error(&peer->copy) ? "could not write" : "wrote", peer->file);
    lockstep_free_copy(&peer->copy);
  } else {
    printf("%s\n", lockstep_error(&peer->trace) ? lockstep_error(&peer->trace) : "in sync");
  }
  const bool is_fine = lockstep_close(&peer->trace) && !lockstep_copy_error(&peer->copy);
  return !is_fine ? 2 : peer->desync_tick > 0 ? 1 : 0;
}

static int play_match(Peer peers[player_count]) {
  pthread_t threads[player_count];
  for (int player = 0; player < player_count; ++player) {
    Peer* peer = &peers[player];
    peer->player = player;
    snprintf(peer->file, sizeof peer->file, "peer-%d.jsonl", player);
    lockstep_open_ring(&peer->trace, "ships", rate, ring_ticks, ring_bytes);
    for (int other = player + 1; other < player_count; ++other) {
      connect_pair(&peer->connections[other], &peers[other].connections[player]);
    }
    require(pthread_create(&threads[player], NULL, play, peer) == 0, "peers: no thread");
  }
  int worst = 0;
  for (int player = 0; player < player_count; ++player) {
    pthread_join(threads[player], NULL);
    const int status = finish(&peers[player]);
    worst = status > worst ? status : worst;
  }
  return worst;
}

static bool read_option(const char* name, const char* value) {
  char more = 0;
  if (strcmp(name, "--seed") == 0) {
    unsigned long long seed = 0;
    const bool is_number = sscanf(value, "%llu%c", &seed, &more) == 1;
    options.seed = (uint32_t)seed;
    return is_number;
  }
  if (strcmp(name, "--rollback") == 0) {
    return sscanf(value, "%9d%c", &options.rollback, &more) == 1 && options.rollback >= 0 &&
           options.rollback <= max_rollback;
  }
  if (strcmp(name, "--fault") == 0) {
    return sscanf(value, "%1d:%9d%c", &options.fault_peer, &options.fault_tick, &more) == 2 &&
           options.fault_peer < player_count && options.fault_tick >= 1 &&
           options.fault_tick <= max_fault_tick;
  }
  options.trace = value;
  return strcmp(name, "--trace") == 0;
}

int main(int count, char** words) {
  static Peer peers[player_count];
  for (int at = 1; at < count; at += 2) {
    if (at + 1 == count || !read_option(words[at], words[at + 1])) {
      fprintf(stderr, "peers: bad option or value at '%s'\n%s", words[at], usage);
      return 2;
    }
  }
  if (!options.trace) {
    return play_match(peers);
  }
  lockstep_open(&peers[0].trace, options.trace, "ships", rate);
  play(&peers[0]);
  return lockstep_close(&peers[0].trace) ? 0 : 2;
}
