#pragma once

// A preamble, then an append-only run of checksummed zstd chunks. Each checksum also covers the one
// before it, so a chunk that is dropped, repeated or moved is damage too. A frame may refer to the
// 64 KiB of messages before it, so that a keyframe does not pay again for what has not changed.

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/error.h"
#include "recorder/input_file.h"
#include "recorder/output_file.h"

namespace lockstep {

/// A recording cannot be trusted from here on. What came before it is intact.
class DamageError : public Error {
 public:
  using Error::Error;
};

inline constexpr std::string_view recording_magic = "\x89LSTEP\r\n";

/// The most that one chunk holds, before and after compression.
inline constexpr std::size_t max_chunk_bytes = std::size_t{256} << 20U;

class ChunkWriter {
 public:
  ChunkWriter(OutputFile& file, std::uint32_t version);

  /// Once this returns, the chunk survives the process.
  void write(ByteView message);

 private:
  OutputFile& file_;
  std::uint64_t checksum_ = 0;
  Bytes history_;
};

class ChunkReader {
 public:
  /// Throws `Error` for another kind of file or a newer format, and `DamageError` for a bad
  /// preamble.
  explicit ChunkReader(const std::filesystem::path& path);

  /// The next message. Throws `DamageError` when there is no intact one.
  Bytes read();

  /// Throws `DamageError` unless the file ends here.
  void expect_end();

  [[nodiscard]] std::size_t position() const { return file_.position(); }

 private:
  std::string take(std::size_t count);

  InputFile file_;
  std::uint64_t checksum_ = 0;
  Bytes history_;
};

}  // namespace lockstep
