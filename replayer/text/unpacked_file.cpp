#include "replayer/text/unpacked_file.h"

#include <zlib.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/unpack_limit.h"
#include "recorder/container.h"

namespace lockstep {

UnpackedFile::UnpackedFile(const std::filesystem::path& path, const std::filesystem::path& name)
    : path_(name.empty() ? path : name), file_(gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) {
    fail("cannot read: " + std::generic_category().message(errno));
  }
}

std::string UnpackedFile::read() {
  std::string block = peek();
  next_.reset();
  return block;
}

const std::string& UnpackedFile::peek() {
  if (next_) {
    return *next_;
  }
  constexpr unsigned read_bytes = 1U << 16U;
  std::string block(read_bytes, '\0');
  const int size = gzread(file_.get(), block.data(), read_bytes);
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_BUF_ERROR && size <= 0) {
    throw DamageError(path_.string() + ": the gzipped file is cut short");
  }
  if (status != Z_OK && status != Z_BUF_ERROR) {
    fail(status == Z_ERRNO ? "cannot read: " + std::generic_category().message(errno)
                           : "its compression is damaged");
  }
  // A pipe has no offset.
  if (const auto packed = gzoffset(file_.get());
      packed >= 0 && exceeds_unpack_limit(packed, gztell(file_.get()))) {
    fail(unpack_limit_message);
  }
  block.resize(size);
  return next_.emplace(std::move(block));
}

void UnpackedFile::fail(const std::string& cause) const {
  throw Error(path_.string() + ": " + cause);
}

}  // namespace lockstep
