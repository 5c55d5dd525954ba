#include "recorder/container.h"

#include <zstd.h>

#include <cstring>
#include <memory>

#include "recorder/recording.h"

namespace lockstep {
namespace {

int compression_level(ChunkWriter::Effort effort, std::size_t size) {
  return effort == ChunkWriter::Effort::high && size <= (std::size_t{256} << 10U) ? 19 : 9;
}

/// Keeps the last bytes of all messages so far, which the next frame may refer to.
void remember(Bytes& history, ByteView message) {
  constexpr std::size_t kept = std::size_t{64} << 10U;
  const ByteView last = message.last(std::min(message.size(), kept));
  history.erase(history.begin(),
                history.end() -
                    std::min(std::ssize(history), static_cast<std::ptrdiff_t>(kept - last.size())));
  history.insert(history.end(), last.begin(), last.end());
}

template <class Context>
auto* not_null(const Context& context) {
  return context ? context.get() : throw std::bad_alloc();
}

ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <class Number>
Number number_in(std::string_view bytes) {
  Number number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

std::uint64_t chained(std::uint64_t previous, ByteView bytes) {
  Bytes link = pack(previous);
  const Bytes hash = pack(hash_bytes(bytes));
  for (const std::uint8_t byte : hash) {
    link.push_back(byte);
  }
  return hash_bytes(link);
}

Bytes joined(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) {
    whole.insert(whole.end(), part.begin(), part.end());
  }
  return whole;
}

}  // namespace

ByteSink sink_to(OutputFile& file) {
  return [&file](ByteView bytes) {
    file.write(bytes);
    file.flush();
  };
}

ChunkWriter::ChunkWriter(ByteSink sink, std::uint32_t version)
    : sink_(std::move(sink)), checksum_(chained(0, pack(version))) {
  sink_(joined({bytes_of(recording_magic), pack(version), pack(checksum_)}));
}

void ChunkWriter::write(ByteView message, Effort effort) {
  Bytes frame(ZSTD_compressBound(message.size()));
  if (frame.size() > max_chunk_bytes) {
    throw Error("the setup or the state is too large to record: the limit is 255 MB");
  }
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(not_null(zstd), ZSTD_c_compressionLevel,
                         compression_level(effort, message.size()));
  ZSTD_CCtx_refPrefix(zstd.get(), history_.data(), history_.size());
  const std::size_t size =
      ZSTD_compress2(zstd.get(), frame.data(), frame.size(), message.data(), message.size());
  ensure(ZSTD_isError(size) == 0, "compression into a buffer of the bound's size succeeds");
  frame.resize(size);
  remember(history_, message);
  checksum_ = chained(checksum_, frame);
  sink_(joined({pack(static_cast<std::uint32_t>(size)), pack(checksum_), frame}));
}

ChunkReader::ChunkReader(const std::filesystem::path& path) : file_(path) {
  const std::string magic = file_.read(recording_magic.size());
  std::error_code ignored;
  const bool is_pipe = std::filesystem::is_fifo(path, ignored);
  if (is_pipe && magic.empty()) {
    throw Error(path.string() +
                ": the pipe is empty, or this command needs to read it twice; save it to a file");
  }
  if (magic.empty()) {
    throw Error(path.string() + ": is empty, not a recording");
  }
  if (magic == "version ") {
    throw Error(path.string() +
                ": is not a recording; if it is a Git LFS pointer, run git lfs pull");
  }
  if (path.extension() == ".jsonl" && !recording_magic.starts_with(magic)) {
    throw Error(path.string() + ": " + trace_cannot_run);
  }
  if (!recording_magic.starts_with(magic)) {
    throw Error(path.string() + ": is not a Lockstep recording; `record` and `play` make them" +
                (is_pipe && magic[0] != '{' ? piped_trace_hint : ""));
  }
  const auto version = number_in<std::uint32_t>(take(sizeof(std::uint32_t)));
  checksum_ = chained(0, pack(version));
  if (number_in<std::uint64_t>(take(sizeof checksum_)) != checksum_) {
    throw DamageError("damaged in its first bytes");
  }
  if (version > format_version) {
    throw Error(path.string() + ": has format version " + std::to_string(version) +
                ", and this build reads up to " + std::to_string(format_version) +
                "; use a newer build");
  }
}

Bytes ChunkReader::read() {
  const std::string place = "damaged in the chunk at byte " + std::to_string(position());
  const auto size = number_in<std::uint32_t>(take(sizeof(std::uint32_t)));
  const auto stored = number_in<std::uint64_t>(take(sizeof checksum_));
  if (size > max_chunk_bytes) {
    throw DamageError(place);
  }
  const std::string frame = take(size);
  checksum_ = chained(checksum_, bytes_of(frame));
  const auto length = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (stored != checksum_ || length >= ZSTD_CONTENTSIZE_ERROR) {
    throw DamageError(place);
  }
  if (length > max_chunk_bytes) {
    throw DamageError(place + ", which would unpack to more than the limit of 256 MB");
  }
  Bytes message(length);
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_refPrefix(not_null(zstd), history_.data(), history_.size());
  if (ZSTD_decompressDCtx(zstd.get(), message.data(), message.size(), frame.data(), frame.size()) !=
      length) {
    throw DamageError(place);
  }
  remember(history_, message);  // a frame of version 1 never refers to it
  return message;
}

void ChunkReader::expect_end() {
  if (!file_.read(1).empty()) {
    throw DamageError("followed by stray bytes from byte " + std::to_string(position() - 1));
  }
}

std::string ChunkReader::take(std::size_t count) {
  std::string bytes = file_.read(count);
  if (bytes.size() < count) {
    throw DamageError("cut short at byte " + std::to_string(position()));
  }
  return bytes;
}

}  // namespace lockstep
