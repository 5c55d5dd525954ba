// The game: three ships, one for each player, race for a beacon.

#pragma once

#include <lockstep/trace.h>

enum { rate = 30, last_tick = 20 * rate, player_count = 3 };

typedef enum Input { coast, left, right, down, up, input_count } Input;

typedef struct Ship {
  float x, y, vx, vy;
  int score;
} Ship;

/// All that a rollback restores.
typedef struct World {
  uint32_t rng;
  float beacon_x, beacon_y;
  Ship ships[player_count];
} World;

static inline uint32_t next_random(uint32_t* rng) {
  *rng = *rng * 1664525U + 1013904223U;
  return *rng >> 16;
}

static inline float random_place(World* world) { return (float)(next_random(&world->rng) % 40); }

static inline World first_world(uint32_t seed) {
  World world = {.rng = seed, .beacon_x = 20, .beacon_y = 20};
  for (int player = 0; player < player_count; ++player) {
    world.ships[player].x = random_place(&world);
    world.ships[player].y = random_place(&world);
  }
  return world;
}

/// Stands in for a person, who presses another key every few ticks.
static inline Input pressed_key(uint32_t seed, int player, int tick) {
  uint32_t rng = seed + (uint32_t)(tick / (7 + player) * player_count + player);
  rng = next_random(&rng) * rng;
  return (Input)(next_random(&rng) % input_count);
}

/// The field is 40 m square, and its edges join.
static inline float wrapped(float place) {
  return place + (place < 0 ? 40 : place >= 40 ? -40 : 0);
}

static inline void step(World* world, const Input inputs[player_count]) {
  for (int player = 0; player < player_count; ++player) {
    Ship* ship = &world->ships[player];
    const Input input = inputs[player];
    ship->vx = ship->vx * 0.95F + (input == right ? 0.05F : input == left ? -0.05F : 0);
    ship->vy = ship->vy * 0.95F + (input == up ? 0.05F : input == down ? -0.05F : 0);
    ship->x = wrapped(ship->x + ship->vx);
    ship->y = wrapped(ship->y + ship->vy);
    const float dx = ship->x - world->beacon_x;
    const float dy = ship->y - world->beacon_y;
    if (dx * dx + dy * dy < 9) {
      ++ship->score;
      world->beacon_x = random_place(world);
      world->beacon_y = random_place(world);
    }
  }
}

/// The same calls fill a ring or write a file.
static inline void emit(LockstepTrace* trace, int tick, const Input inputs[player_count],
                        const World* world) {
  lockstep_begin_tick(trace, tick);
  lockstep_begin_input(trace);
  lockstep_begin_list(trace, "keys");
  for (int player = 0; player < player_count; ++player) {
    lockstep_int(trace, NULL, inputs[player]);
  }
  lockstep_end(trace);
  lockstep_end(trace);
  lockstep_uint(trace, "rng", world->rng);
  lockstep_begin_object(trace, "beacon");
  lockstep_text(trace, "id", "beacon");
  lockstep_float(trace, "x", world->beacon_x);
  lockstep_float(trace, "y", world->beacon_y);
  lockstep_end(trace);
  lockstep_begin_list(trace, "ships");
  for (int player = 0; player < player_count; ++player) {
    const Ship* ship = &world->ships[player];
    lockstep_begin_entity(trace, (uint64_t)player);
    lockstep_float(trace, "x", ship->x);
    lockstep_float(trace, "y", ship->y);
    lockstep_float(trace, "vx", ship->vx);
    lockstep_float(trace, "vy", ship->vy);
    lockstep_int(trace, "score", ship->score);
    lockstep_end(trace);
  }
  lockstep_end(trace);
  lockstep_end_tick(trace);
}
