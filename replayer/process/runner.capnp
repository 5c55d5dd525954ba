# What one build asks of another over its stdin and stdout; docs/reference/diff.md describes the connection.
# Methods and fields are only ever added, so that any two builds of one protocol version can talk.
@0xb7e4a2d19c5f3086;

using Cxx = import "/capnp/c++.capnp";
using Recording = import "/recorder/recording.capnp";
$Cxx.namespace("lockstep::wire");

# One run at a time. replayer/frames/runner.h says what each method means.
interface Runner {
  describe @0 () -> (game :Text, setupType :Recording.Type, inputType :Recording.Type,
                     defaults :List(Recording.Number));
  start @1 (seed :UInt64, setup :Recording.Document, inputType :Recording.Type,
            overrides :List(Recording.Number)) -> (header :Recording.Header, hashes :Hashes);
  restore @2 (snapshot :List(SavedSection), tick :UInt32) -> (hashes :Hashes);
  step @3 (ticks :UInt32, inputs :List(Data), keepFrames :Bool)
      -> (hashes :List(Hashes), failure :Text);
  frame @4 (tick :UInt32) -> (frame :Recording.Span.Keyframe);
  summary @5 () -> (summary :Recording.Document);  # of the steps that were not watched
  scenery @6 () -> (scenery :Recording.Document);
  lastError @7 () -> (message :Text);  # why the last call that failed did, in the game's words

  # Release 0.2.0 lacks the rest. `canMeasure` only succeeds, and `measure` is `step` with more.
  canMeasure @8 () -> ();
  measure @9 (ticks :UInt32, inputs :List(Data), keepFrames :Bool,
              watch :Bool, randomPlayers :Bool, timed :Bool)
      -> (hashes :List(Hashes), failure :Text, observations :List(Data));
  cost @10 () -> (cost :Recording.Document);

  # These look into one step. A rehearsed step leaves the run at its tick, so `hashes` is empty.
  marks @11 (ticks :UInt32, inputs :List(Data), randomPlayers :Bool, rehearse :Bool)
      -> (hashes :List(Hashes), header :Recording.Header, transients :UInt32,
          marks :Recording.Document);
  watch @12 (ticks :UInt32, inputs :List(Data), randomPlayers :Bool, request :Recording.Document)
      -> (hashes :List(Hashes), writes :Recording.Document);
}

struct Hashes {
  sim @0 :UInt32;
  ai @1 :UInt32;
  observation @2 :UInt32;
}

struct SavedSection {
  name @0 :Text;
  state @1 :Recording.Document;
}
