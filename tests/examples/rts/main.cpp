#include <lockstep/recording.h>

#include <cstdio>
#include <cstdlib>

#include "lockstep_rules.h"
#include "world.h"

static void render(const World& w) {
  if (w.frame() % 400 == 0)
    std::printf("t=%3ds units=%zu\n", w.frame() / kTickHz, w.units().size());
}

int main(int argc, char** argv) {
  uint32_t seed = argc > 1 ? std::atoi(argv[1]) : 1;
  World world(seed, Balance{}, 40);
  lockstep::LiveCapture<Rts> capture(world, {"session.replay", true}, seed);
  while (world.winner() < 0 && world.frame() < 300 * kTickHz) {
    TurnCommands turn;
    for (int p = 0; p < 2; ++p)
      turn[p] = botThink(world, p);  // network, in the real game
    world.tick(turn);
    capture.record(turn);
    render(world);
  }
  std::printf("winner=%d frames=%d lost=%d/%d\n", world.winner(), world.frame(),
              world.players().at(0).unitsLost, world.players().at(1).unitsLost);
}
