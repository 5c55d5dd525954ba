#include "recorder/input_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/error.h"
#include "core/contract/hasher.h"

namespace lockstep {

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), stream_(std::fopen(path_.c_str(), "rbe")) {
  if (!stream_) {
    fail();
  }
}

std::string InputFile::read(std::size_t count) {
  constexpr std::size_t block = std::size_t{64} << 10U;
  std::string bytes;
  while (bytes.size() < count && std::feof(stream_.get()) == 0) {
    const std::size_t had = bytes.size();
    const std::size_t wanted = std::min(block, count - had);
    bytes.resize(had + wanted);
    bytes.resize(had + std::fread(bytes.data() + had, 1, wanted, stream_.get()));
    if (std::ferror(stream_.get()) != 0) {
      fail();
    }
  }
  position_ += bytes.size();
  return bytes;
}

void InputFile::fail() const {
  const int cause = errno;
  throw Error(path_.string() + ": cannot read: " + std::generic_category().message(cause));
}

std::uint64_t digest_of_file(const std::filesystem::path& path) {
  constexpr std::size_t block = std::size_t{1} << 20U;
  InputFile file(path);
  std::uint64_t digest = 0;
  for (std::string bytes = file.read(block); !bytes.empty(); bytes = file.read(block)) {
    digest = hash_bytes(pack(std::vector{digest, hash_bytes(pack(bytes))}));
  }
  return digest;
}

bool same_bytes(const std::filesystem::path& a, const std::filesystem::path& b) {
  return std::filesystem::is_regular_file(a) && digest_of_file(a) == digest_of_file(b);
}

}  // namespace lockstep
