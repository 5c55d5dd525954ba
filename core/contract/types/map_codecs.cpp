#include "core/contract/types/map_codecs.h"

namespace lockstep::detail {

SortTable::SortTable(Packer& out, std::size_t count)
    : out_(out), start_(out.size()), count_(count), room_(alignof(Entry) + count * sizeof(Entry)) {
  out.reserve(room_);
  out.cursor += room_;
}

std::span<SortTable::Entry> SortTable::entries() const {
  // The heap aligns the buffer itself.
  const std::size_t first = (start_ / alignof(Entry) + 1) * alignof(Entry);
  return {reinterpret_cast<Entry*>(out_.buffer->data() + first), count_};
}

void SortTable::close() {
  std::uint8_t* const start = out_.buffer->data() + start_;
  out_.cursor = std::copy(start + room_, out_.cursor, start);
  out_.reserved -= room_;
}

void SortTable::close_by_bytes() {
  const std::size_t size = out_.size() - start_ - room_;
  out_.reserve(size);
  std::uint8_t* const buffer = out_.buffer->data();
  const auto bytes_of = [&](Entry entry) {
    return ByteView(buffer + entry.bytes.offset, entry.bytes.size);
  };
  std::ranges::sort(entries(), std::ranges::lexicographical_compare, bytes_of);  // ties are equal
  std::uint8_t* end = out_.cursor;
  for (const Entry entry : entries()) {
    end = std::ranges::copy(bytes_of(entry), end).out;
  }
  out_.cursor = std::copy(out_.cursor, end, buffer + start_);
  out_.reserved -= room_ + size;
}

}  // namespace lockstep::detail
