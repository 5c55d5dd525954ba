#pragma once

// The file container: a preamble, then an append-only sequence of checksummed zstd chunks. Each
// checksum also covers the previous one, so a dropped, repeated or moved chunk is detected. A zstd
// frame may refer to the preceding 64 KiB of messages, so unchanged keyframe data costs little.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "core/base/error.h"
#include "recorder/input_file.h"
#include "recorder/output_file.h"

namespace lockstep {

/// Thrown where a recording is truncated or corrupt. Everything before that point is intact.
class DamageError : public Error {
 public:
  using Error::Error;
};

inline constexpr std::string_view recording_magic = "\x89LSTEP\r\n";

/// Ends the message for a pipe whose content is not recognised.
inline constexpr const char* piped_trace_hint = ". A trace in a pipe must begin with {";

/// Ends a message that refuses a trace, or a recording of one.
inline constexpr const char* trace_cannot_run =
    "a trace has no inputs that Lockstep can run, so only `diff` of two files, `inspect`, "
    "`metrics`, `export` and `view` take it; a scenario with [run] runs its program";

/// The size limit of a chunk, both before and after compression.
inline constexpr std::size_t max_chunk_bytes = std::size_t{256} << 20U;

/// Takes the next bytes of a recording. Throws `Error` if it cannot.
using ByteSink = std::function<void(ByteView)>;

/// Writes to `file` and flushes it, so that the bytes survive a crash of this process.
ByteSink sink_to(OutputFile& file);

class ChunkWriter {
 public:
  /// How hard a chunk is compressed. A large one always gets the normal effort.
  enum class Effort { normal, high };

  ChunkWriter(ByteSink sink, std::uint32_t version);
  ChunkWriter(OutputFile& file, std::uint32_t version) : ChunkWriter(sink_to(file), version) {}

  /// Hands one whole chunk to the sink.
  void write(ByteView message, Effort effort = Effort::normal);

 private:
  ByteSink sink_;
  std::uint64_t checksum_ = 0;
  Bytes history_;
};

class ChunkReader {
 public:
  /// Throws `Error` for another kind of file or a newer format, and `DamageError` for a bad
  /// preamble.
  explicit ChunkReader(const std::filesystem::path& path);

  /// Returns the next message. Throws `DamageError` when there is no intact one.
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
