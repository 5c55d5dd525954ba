#pragma once

// What one build asks of another to learn who writes a field, and the answer.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"

namespace lockstep {

/// The work of one system: from one profile mark of a step to a later one, by their positions.
struct MarkRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  LOCKSTEP_FIELDS(first, last)
};

/// With no paths, it asks for the stack at which the step fails.
struct WatchRequest {
  MarkRange marks;
  std::vector<std::string> paths;  ///< of the fields that are read at each write
  std::uint32_t watched = 0;       ///< the position of the one whose writes are wanted
  std::uint32_t letter = 0;        ///< if that is a text, the position of the letter that matters
  LOCKSTEP_FIELDS(marks, paths, watched, letter)
};

struct StackFrame {
  std::string function;  ///< empty without symbols
  std::string file;      ///< empty without line tables
  std::uint32_t line = 0;
  std::string source;  ///< that line, if the file is there and is older than the program
  LOCKSTEP_FIELDS(function, file, line, source)
};

/// The fields at one moment.
struct FieldValues {
  std::optional<std::string> text;    ///< of the watched field; nothing while it is absent
  std::vector<std::uint64_t> hashes;  ///< of each field
  std::uint64_t items_around = 0;     ///< in the containers that hold the watched field
  LOCKSTEP_FIELDS(text, hashes, items_around)
};

/// A change of the watched field.
struct WatchedWrite {
  FieldValues after;
  /// Innermost first, without the frames of libraries and of the harness. It is empty if the change
  /// was noticed only at the end of the system.
  std::vector<StackFrame> stack;
  bool resizes = false;  ///< whether a container around the field grew or shrank with it
  LOCKSTEP_FIELDS(after, stack, resizes)
};

struct WatchedWrites {
  FieldValues before;
  std::vector<WatchedWrite> writes;
  bool is_cut = false;              ///< there were too many to follow to the end
  std::string obstacle;             ///< why nothing was watched, and what to do about it
  std::vector<StackFrame> failure;  ///< the stack of a crash, or else of the last `throw`
  LOCKSTEP_FIELDS(before, writes, is_cut, obstacle, failure)
};

}  // namespace lockstep
