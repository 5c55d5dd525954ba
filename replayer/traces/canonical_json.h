#pragma once

#include <algorithm>
#include <cstring>

#include "core/contract/dynamic_value.h"
#include "core/contract/hasher.h"
#include "replayer/traces/ignored_paths.h"
#include "replayer/traces/json_values.h"

namespace lockstep::json {

/// Writes JSON as a dynamic value whose bytes do not depend on the order of keys, nor on that of
/// items with ids. It stops allocating once its buffers have grown.
class CanonicalWriter {
 public:
  struct Member {
    std::string_view key;
    element value;
  };

  explicit CanonicalWriter(IgnoredPaths& ignored) : ignored_(ignored) {}

  /// Starts on a line of this length. No value takes more than five times its text.
  void begin(std::size_t line_bytes) {
    bytes_.resize(std::max(bytes_.size(), 5 * line_bytes + 64));
    end_ = bytes_.data();
    members_.clear();
    items_.clear();
    whole_reals_.clear();
  }

  /// Writes the members that `is_kept` accepts, and returns the bytes.
  template <class IsKept>
  ByteView write_record(object record, const IsKept& is_kept) {
    const std::uint8_t* start = end_;
    const std::size_t first = members_.size();
    for (const auto [key, value] : record) {
      if (is_kept(key, value)) {
        members_.push_back({key, value});
        insert_in_order(first);
      }
    }
    if (members_.size() - first > max_inserted) {
      sort_members(first);
    }
    write_members(first);
    return {start, end_};
  }

  ByteView write(element value) {
    const std::uint8_t* start = end_;
    switch (value.type()) {
      case element_type::OBJECT: write_inner_record(known<object>(value)); break;
      case element_type::ARRAY: write_list(known<array>(value)); break;
      case element_type::INT64: put(DynamicTag::integer, value.get_int64().value_unsafe()); break;
      case element_type::UINT64: put(DynamicTag::large, value.get_uint64().value_unsafe()); break;
      case element_type::DOUBLE: write_real(value.get_double().value_unsafe()); break;
      case element_type::BOOL: put(DynamicTag::boolean, value.get_bool().value_unsafe()); break;
      case element_type::NULL_VALUE: put(DynamicTag::null); break;
      case element_type::STRING: put(DynamicTag::text); put_text(value.get_string().value_unsafe());
    }
    return {start, end_};
  }

  /// Ends the line, and returns the hash of `part` of it. Until then whole reals are integers.
  std::uint64_t finish(ByteView part) {
    const std::uint64_t hash = hash_bytes(part);
    for (std::uint8_t* tag : whole_reals_) {
      *tag = static_cast<std::uint8_t>(DynamicTag::whole_real);
    }
    return hash;
  }

 private:
  struct Item {
    Id id;
    element value;
  };

  /// Most records are small, and an insertion sort is fastest for those.
  static constexpr std::size_t max_inserted = 16;

  static constexpr std::size_t empty_record_bytes = sizeof(DynamicTag) + sizeof(std::uint32_t);

  /// The order of `<`, without a call of `memcmp` where the first letters differ.
  static bool precedes(std::string_view a, std::string_view b) {
    return a.empty() || b.empty() || a[0] == b[0]
               ? a < b
               : static_cast<std::uint8_t>(a[0]) < static_cast<std::uint8_t>(b[0]);
  }

  /// It and `write_list` are the only calls on the way down: simdjson is fast only when inlined.
  [[gnu::flatten, gnu::noinline]] void write_inner_record(object record) {
    write_record(record, [](std::string_view /*key*/, element /*value*/) { return true; });
  }

  void insert_in_order(std::size_t first) {
    std::size_t at = members_.size() - 1;
    if (at - first < max_inserted) {
      for (; at > first && precedes(members_[at].key, members_[at - 1].key); --at) {
        std::swap(members_[at], members_[at - 1]);
      }
    }
  }

  [[gnu::noinline]] void sort_members(std::size_t first) {
    std::ranges::sort(std::span(members_).subspan(first), precedes, &Member::key);
  }

  [[gnu::noinline]] static void sort_items(std::span<Item> items) {
    std::ranges::stable_sort(items, {}, &Item::id);
  }

  template <class... Parts>
  void put(Parts... parts) {
    ((std::memcpy(end_, &parts, sizeof parts), end_ += sizeof parts), ...);
  }

  void put_text(std::string_view text) {
    put(static_cast<std::uint32_t>(text.size()));
    // simdjson pads its strings, and one fixed copy is much faster than a call.
    constexpr std::size_t short_text = 16;
    if (text.size() <= short_text) {
      std::memcpy(end_, text.data(), short_text);
    } else {
      std::memcpy(end_, text.data(), text.size());
    }
    end_ += text.size();
  }

  void write_real(double number) {
    if (is_whole(number)) {
      whole_reals_.push_back(end_);
      put(DynamicTag::integer, static_cast<std::int64_t>(number));
    } else {
      put(DynamicTag::real, number);
    }
  }

  /// Writes a tag and a count, and then each part for which `write_part` returns true.
  template <class WritePart>
  void write_parts(DynamicTag tag, std::size_t first, std::size_t end,
                   const WritePart& write_part) {
    std::uint32_t count = 0;
    std::uint8_t* const place = end_ + sizeof tag;
    put(tag, count);
    for (std::size_t index = first; index < end; ++index) {
      count += write_part(index) ? 1 : 0;
    }
    std::memcpy(place, &count, sizeof count);
  }

  void write_members(std::size_t first) {
    const bool filters = ignored_.is_active();
    write_parts(DynamicTag::record, first, members_.size(), [&](std::size_t index) {
      const Member member = members_[index];
      if (index > first && !precedes(members_[index - 1].key, member.key)) {
        throw Error("the key '" + std::string(member.key) + "' is given twice");
      }
      bool is_kept = !filters || !ignored_.enter_key(member.key);
      if (is_kept) {
        std::uint8_t* const start = end_;
        put_text(member.key);
        // An object with nothing but ignored keys counts as left out.
        if (const ByteView value = write(member.value); filters && ignored_.is_active() &&
                                                        member.value.is_object() &&
                                                        value.size() == empty_record_bytes) {
          end_ = start;
          is_kept = false;
        }
      }
      if (filters) {
        ignored_.leave();
      }
      return is_kept;
    });
    members_.resize(first);
  }

  /// Items without an id come first, in their own order.
  [[gnu::flatten, gnu::noinline]] void write_list(array list) {
    const bool filters = ignored_.is_active();
    const std::size_t first = items_.size();
    for (const element value : list) {
      const Id id = id_of(value);
      items_.push_back(
          {filters && id && ignored_.may_ignore_ids() && ignores_id(items_.size() - first, id)
               ? Id{}
               : id,
           value});
    }
    if (const auto own = std::span(items_).subspan(first);
        !std::ranges::is_sorted(own, {}, &Item::id)) {
      sort_items(own);
    }
    write_parts(DynamicTag::list, first, items_.size(), [&](std::size_t index) {
      const bool is_kept = !filters || !enter_item(index - first, items_[index].id);
      if (is_kept) {
        write(items_[index].value);
      }
      if (filters) {
        ignored_.leave();
      }
      return is_kept;
    });
    items_.resize(first);
  }

  bool enter_item(std::size_t index, const Id& id) {
    return ignored_.enter_item(index, ignored_.names_ids() ? id.to_text() : "");
  }

  /// An id that is ignored, such as an address, must not decide the order.
  bool ignores_id(std::size_t index, const Id& id) {
    enter_item(index, id);
    const bool is_ignored = ignored_.enter_key("id");
    ignored_.leave();
    ignored_.leave();
    return is_ignored;
  }

  IgnoredPaths& ignored_;
  Bytes bytes_;
  std::uint8_t* end_ = nullptr;
  std::vector<Member> members_;  ///< of the records that are open
  std::vector<Item> items_;      ///< of the lists that are open
  std::vector<std::uint8_t*> whole_reals_;
};

}  // namespace lockstep::json
