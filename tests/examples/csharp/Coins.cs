// A tiny game: four bots race for a coin, which moves when one of them takes it. It is the game of
// the C example, and writes the same trace.
// Usage: mono Coins.exe [SEED [TRACE]]    without TRACE, the trace goes to stdout

sealed class Coins {
  const float Speed = 0.3F;  // metres a tick, along each axis
  const int Rate = 20;
  const int LastTick = 30 * Rate;

  struct Point {
    public float X, Y;
  }

  readonly Point[] bots = new Point[4];
  readonly LockstepTrace trace;
  uint rng;
  Point coin;
  int coinsTaken;

  Coins(uint seed, LockstepTrace trace) {
    this.trace = trace;
    rng = seed;
    coin = RandomPoint();
    for (uint id = 0; id < bots.Length; ++id) {
      bots[id] = RandomPoint();
    }
  }

  float RandomPlace() {
    rng = unchecked(rng * 1664525 + 1013904223);
    return (rng >> 24) / 8F;
  }

  Point RandomPoint() { return new Point { X = RandomPlace(), Y = RandomPlace() }; }

  // The casts round to 32 bits. Without them, a runtime may keep more.
  static float Approach(float from, float to) {
    float above = (float)(from + Speed);
    float below = (float)(from - Speed);
    return to > above ? above : to < below ? below : to;
  }

  void Step() {
    for (uint id = 0; id < bots.Length; ++id) {
      bots[id].X = Approach(bots[id].X, coin.X);
      bots[id].Y = Approach(bots[id].Y, coin.Y);
      if (bots[id].X == coin.X && bots[id].Y == coin.Y) {
        ++coinsTaken;
        coin = RandomPoint();
        bots[id] = RandomPoint();
        trace.BeginEvent("coin_taken");
        trace.UInt("subject", id);
        trace.End();
      }
    }
  }

  void WritePoint(Point point) {
    trace.Float("x", point.X);
    trace.Float("y", point.Y);
  }

  void WriteTick(int tick) {
    trace.BeginTick(tick);
    trace.UInt("rng", rng);
    trace.BeginObject("coin");
    WritePoint(coin);
    trace.End();
    trace.BeginList("bots");
    for (uint id = 0; id < bots.Length; ++id) {
      trace.BeginEntity(id);
      WritePoint(bots[id]);
      trace.End();
    }
    trace.End();
    trace.Counter("coins_taken", coinsTaken);
    trace.EndTick();
  }

  static int Main(string[] args) {
    var trace = new LockstepTrace(args.Length > 1 ? args[1] : null, "coins", Rate);
    var game = new Coins(args.Length > 0 ? unchecked((uint)ulong.Parse(args[0])) : 1, trace);
    game.WriteTick(0);
    for (int tick = 1; tick <= LastTick; ++tick) {
      game.Step();
      game.WriteTick(tick);
    }
    return trace.Close() ? 0 : 1;
  }
}
