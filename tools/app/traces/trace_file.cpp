#include "tools/app/traces/trace_file.h"

#include <zlib.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/error.h"
#include "core/base/unpack_limit.h"

namespace lockstep {

TraceFile::TraceFile(std::filesystem::path path)
    : path_(std::move(path)), file_(gzopen(path_.c_str(), "rbe"), gzclose) {
  if (!file_) {
    fail("cannot read: " + std::generic_category().message(errno));
  }
}

std::string TraceFile::read() {
  std::string block = peek();
  next_.reset();
  return block;
}

const std::string& TraceFile::peek() {
  if (next_) {
    return *next_;
  }
  constexpr unsigned block_size = 1U << 16U;
  std::string block(block_size, '\0');
  const int size = gzread(file_.get(), block.data(), block_size);
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status != Z_OK) {
    fail(status == Z_ERRNO       ? "cannot read: " + std::generic_category().message(errno)
         : status == Z_BUF_ERROR ? "the gzipped file is cut short"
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

void TraceFile::fail(const std::string& cause) const { throw Error(path_.string() + ": " + cause); }

}  // namespace lockstep
