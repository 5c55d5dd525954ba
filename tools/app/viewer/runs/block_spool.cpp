#include "tools/app/viewer/runs/block_spool.h"

#include <zstd.h>

#include <algorithm>
#include <array>

#include "core/contract/byte_cursor.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t spool_block_bytes = std::size_t{1} << 19U;
constexpr int spool_compression_level = -1;

}  // namespace

void BlockSpool::append(Tick tick, ByteView bytes) {
  if (open_.bytes.size() >= spool_block_bytes) {
    store_open_block();
  }
  const std::array<std::uint32_t, 2> heading{tick, static_cast<std::uint32_t>(bytes.size())};
  const std::lock_guard lock(mutex_);
  const std::size_t start = open_.bytes.size();
  open_.bytes.resize(start + sizeof heading);
  std::memcpy(&open_.bytes[start], heading.data(), sizeof heading);
  open_.offsets.emplace_back(tick, open_.bytes.size());
  open_.bytes.insert(open_.bytes.end(), bytes.begin(), bytes.end());
}

void BlockSpool::store_open_block() {
  Bytes packed(ZSTD_compressBound(open_.bytes.size()));
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), open_.bytes.data(),
                                         open_.bytes.size(), spool_compression_level);
  if (ZSTD_isError(size) != 0) {
    throw Error(std::string("cannot compress a temporary file: ") + ZSTD_getErrorName(size));
  }
  const std::uint64_t offset = file_.size();
  file_.append(ByteView(packed).first(size));
  const std::lock_guard lock(mutex_);
  stored_.push_back({open_.offsets.front().first, open_.offsets.back().first, offset,
                     static_cast<std::uint32_t>(size),
                     static_cast<std::uint32_t>(open_.bytes.size())});
  open_.bytes.clear();
  open_.offsets.clear();
}

const BlockSpool::Block& BlockSpool::block(std::size_t index) const {
  if (index == stored_.size()) {
    return open_;
  }
  if (loaded_index_ != index) {
    loaded_index_.reset();
    const StoredBlock& stored = stored_[index];
    const Bytes packed = file_.read(stored.offset, stored.stored_size);
    loaded_.bytes.resize(stored.size);
    if (ZSTD_decompress(loaded_.bytes.data(), stored.size, packed.data(), packed.size()) !=
        stored.size) {
      throw Error("a temporary file is damaged; TMPDIR says where they go");
    }
    loaded_.offsets.clear();
    for (ByteCursor rest(loaded_.bytes); rest.left() > 0;) {
      const auto [tick, size] = rest.number<std::array<std::uint32_t, 2>>();
      loaded_.offsets.emplace_back(tick, stored.size - rest.left());
      rest.take(size);
    }
    loaded_index_ = index;
  }
  return loaded_;
}

BlockSpool::Entry BlockSpool::at(Tick tick) const {
  const std::lock_guard lock(mutex_);
  const std::size_t count = stored_.size() + (open_.offsets.empty() ? 0 : 1);
  ensure(count > 0, "a spool is read only once it has an entry");
  const auto first_of = [this](std::size_t each) {
    return each < stored_.size() ? stored_[each].first : open_.offsets.front().first;
  };
  const std::size_t begun =
      first_of(count - 1) <= tick
          ? count
          : std::ranges::upper_bound(stored_, tick, {}, &StoredBlock::first) - stored_.begin();
  const std::size_t index = std::max<std::size_t>(begun, 1) - 1;
  const auto& [bytes, offsets] = block(index);

  const auto tick_of = &std::pair<Tick, std::size_t>::first;
  const auto after = std::ranges::upper_bound(offsets, tick, {}, tick_of);
  const auto from = std::ranges::lower_bound(offsets, tick, {}, tick_of);
  const auto [found, offset] = after == offsets.begin() ? *after : *std::prev(after);
  ByteCursor rest(ByteView(bytes).subspan(offset - sizeof(std::uint32_t)));
  const ByteView content = rest.take(rest.number<std::uint32_t>());

  Entry entry{found, {content.begin(), content.end()}};
  if (from != offsets.begin() || index > 0) {
    entry.previous = from != offsets.begin() ? std::prev(from)->first : stored_[index - 1].last;
  }
  if (after != offsets.end() || index + 1 < count) {
    entry.next = after != offsets.end() ? after->first : first_of(index + 1);
  }
  return entry;
}

}  // namespace lockstep::viewer
