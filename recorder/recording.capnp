# The messages inside a recording's chunks; docs/reference/file-format.md describes the container.
# Fields are only ever added, so that a build reads the files of every earlier one.
@0xd3a1c95e7b40f628;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("lockstep::wire");

struct Chunk {
  union {
    header @0 :Header;  # the first chunk
    span @1 :Span;
    end @2 :End;  # the last chunk of a file that was closed
  }
}

struct Type {
  kind @0 :UInt8;  # lockstep::TypeKind
  names @1 :List(Text);
  children @2 :List(Type);
}

struct Document {
  type @0 :Type;
  bytes @1 :Data;
}

struct Number {
  key @0 :Text;
  value @1 :Float64;
}

struct Header {
  game @0 :Text;
  version @1 :Text;
  commit @2 :Text;
  compiler @3 :Text;
  seed @4 :UInt64;
  setup @5 :Document;
  inputType @6 :Type;
  overrides @7 :List(Number);
  tuning @8 :List(Number);  # every number as it was resolved; for reports only
  sections @9 :List(Section);
  observationType @10 :Type;

  # From format version 2, a file has these in place of `tuning` and of every type above.
  # The outline (recorder/schema_encoding.h) holds the types of the setup, the input, the observation and each
  # section, and last a record whose names are the tuning's keys.
  outline @11 :Data;
  tuningValues @12 :List(Float64);

  # From format version 3: a golden. It has short hashes, pruned types, and no tuning or keyframes.
  isCompact @13 :Bool;

  # From format version 3.
  tickRate @14 :Float64 = 60;
  isTrace @15 :Bool;  # each tick's input is a line of a trace, and the rest of a span is unused
  isRing @16 :Bool;  # each span is one tick, with a checkpoint and a keyframe
  firstTick @17 :UInt32;  # of a ring
  droppedTicks @18 :UInt32;  # how many recent ticks a ring could not keep
  firstDropped @19 :UInt32;
  lastDropped @20 :UInt32;

  struct Section {
    name @0 :Text;
    type @1 :Type;
  }
}

# Consecutive ticks.
struct Span {
  firstTick @0 :UInt32;
  hashes @1 :List(UInt32);  # three a tick: sim, ai, observation
  inputSizes @2 :List(UInt32);  # one a tick
  inputs @3 :Data;  # end to end
  checkpointTicks @4 :List(UInt32);  # rising
  sectionHashes @5 :List(UInt64);  # for each checkpoint, one per section; 0 when it is empty
  keyframe @6 :Keyframe;  # of the span's last tick, or null

  # A compact file has these in place of `hashes` and `sectionHashes`.
  stateBits @7 :Data;  # a byte a tick: ai in its low 6 bits, sim in its high 2
  observationBits @8 :Data;  # a byte for two ticks, the earlier in its low 4 bits
  shortSectionHashes @9 :Data;  # for each checkpoint, a byte per section
  chains @10 :List(UInt32);  # two for each checkpoint: state, observation

  # 0, or if the span's last tick is marked, 1 plus the id of the mark's subject.
  mark @11 :UInt32;

  struct Keyframe {
    sections @0 :List(Data);  # one per section; no bytes when it is empty
    observation @1 :Data;
  }
}

struct End {
  lastTick @0 :UInt32;
  summary @1 :Document;  # the metrics as recorded, or null
  failure @2 :Document;  # how the run failed, in a recording that `sweep` or `shrink` made; or null
  outline @3 :Data;  # from format version 2, in place of the summary's type
}
