#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/base/tick.h"
#include "replayer/text/temporary_file.h"

namespace lockstep::viewer {

/// Some bytes for each of many rising ticks, in compressed blocks of a temporary file. It holds two
/// blocks in memory, and 24 bytes for each of the others. One thread may append while another
/// reads.
class BlockSpool {
 public:
  struct Entry {
    Tick tick = 0;
    Bytes bytes;
    std::optional<Tick> previous;  ///< the ticks on either side of the one that was asked for
    std::optional<Tick> next;
  };

  void append(Tick tick, ByteView bytes);

  /// Returns the last entry up to `tick`, or else the first. There must be one.
  [[nodiscard]] Entry at(Tick tick) const;

 private:
  /// Entries in a row, each as its tick, its size and its bytes.
  struct Block {
    Bytes bytes;
    std::vector<std::pair<Tick, std::size_t>> offsets;  ///< of each entry's own bytes
  };
  struct StoredBlock {
    Tick first = 0;
    Tick last = 0;
    std::uint64_t offset = 0;
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0;
  };

  void store_open_block();
  const Block& block(std::size_t index) const;

  TemporaryFile file_;
  mutable std::mutex mutex_;  ///< guards all below; the appending thread reads `open_` without it
  std::vector<StoredBlock> stored_;
  Block open_;
  mutable Block loaded_;
  mutable std::optional<std::size_t> loaded_index_;
};

}  // namespace lockstep::viewer
