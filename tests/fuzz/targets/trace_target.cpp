// The reader of JSON Lines, and the comparison of what it reads.

#include "replayer/compare/comparison.h"
#include "replayer/traces/trace_source.h"
#include "replayer/traces/traced_game.h"
#include "tests/fuzz/targets/corpus.h"
#include "tests/fuzz/targets/target.h"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view rich_trace = R"(Engine 1.0
{"lockstep": 1, "game": "g", "rate": 20, "up": "z"}
{"tick": 1, "u": [{"id": 7, "x": 1.5, "y": 2.0, "form": "vehicle", "speed": 3}, {"id": "a"}, 4]}
{"tick": 2, "input": {"k": [true, null]}, "counters": {"a": 1, "b": {"c": 18446744073709551615}}}
{"me": {"id": 7, "position": [1, 2, 3], "rotation": [0, 0, 0, 1]}, "tick": 2}
{"tick": 5, "events": [{"type": "a name that is longer than a Name", "subject": 7, "x": 1, "z": 1}]}
)";

void compare_traces(ByteView input) {
  const std::filesystem::path file = scratch_file("a.jsonl", input);
  const auto compare = [&](const std::filesystem::path& other, double epsilon) {
    const TraceReadOptions options{{"u[id=9].x", "*.debug"}, true};
    TraceSource base(file, "base", options);
    TraceSource head(other, "head", options);
    return compare_stored_runs(TracedGame(), base, head, epsilon);
  };
  ensure(!compare(file, 0.0).divergence, "a trace equals itself");
  compare(scratch_file("b.jsonl", bytes_in(rich_trace)), 0.25);
}

}  // namespace

Target trace_target() {
  return {"trace", compare_traces, [] { return std::vector<Bytes>{bytes_in(rich_trace)}; },
          [](Bytes& input, Mutator& mutator) { mutator.change_text(input); }};
}

}  // namespace lockstep::fuzz
