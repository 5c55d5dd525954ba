#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/error.h"

namespace lockstep {

/// A vector of fixed capacity that stores its items in place and never allocates.
template <class T, std::size_t Capacity>
class InlineVector {
 public:
  using value_type = T;

  [[nodiscard]] static constexpr std::size_t max_size() { return Capacity; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return items_.data() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }
  [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

  void push_back(const T& item) {
    ensure(size_ < Capacity, "an inline vector is never filled past its capacity");
    items_[size_++] = item;
  }

  void clear() { size_ = 0; }

  /// Keeps the first `count` items.
  void truncate(std::size_t count) { size_ = std::min(size_, static_cast<std::uint32_t>(count)); }

  void pop_front() {
    std::move(begin() + 1, end(), begin());
    --size_;
  }

 private:
  std::uint32_t size_ = 0;
  std::array<T, Capacity> items_{};
};

}  // namespace lockstep
