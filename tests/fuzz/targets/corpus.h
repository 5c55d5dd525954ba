#pragma once

// What the targets share: the game, the repository's files, and inputs that have several parts.

#include <filesystem>

#include "recorder/recording.h"

namespace lockstep::fuzz {

/// The real city, except that it refuses a setup that is valid but would take long to start.
const Game& small_city();

/// The files in a folder of the repository, in order.
std::vector<std::filesystem::path> files_in(std::string_view folder, std::string_view extension);

struct Golden {
  std::string name;
  std::filesystem::path file;
  Header header;
  std::vector<TickRecord> ticks;  ///< the first two seconds, and later ones with an input
};

/// Those that the small city runs.
const std::vector<Golden>& goldens();

/// Throws `Error` when there is none of that name.
const Golden& golden_named(std::string_view name);

/// A file of this process's own, in a folder that goes when it ends.
std::filesystem::path scratch_file(std::string_view name);
std::filesystem::path scratch_file(std::string_view name, ByteView content);

/// Each part is its 32-bit size and its bytes. Any input can be split.
std::vector<Bytes> split_parts(ByteView input);
Bytes join_parts(const std::vector<Bytes>& parts);

}  // namespace lockstep::fuzz
