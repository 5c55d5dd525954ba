#include "core/contract/dynamic_value.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace lockstep {
namespace {

DynamicTag take_tag(ByteCursor& bytes) {
  return static_cast<DynamicTag>(bytes.below(index_of(DynamicTag::record) + 1));
}

ByteView take_text(ByteCursor& bytes) { return bytes.take(bytes.number<std::uint32_t>()); }

std::string take_string(ByteCursor& bytes) {
  const ByteView letters = take_text(bytes);
  return {letters.begin(), letters.end()};
}

constexpr bool is_number(DynamicTag tag) {
  return tag >= DynamicTag::integer && tag <= DynamicTag::whole_real;
}

Value take_number(DynamicTag tag, ByteCursor& bytes) {
  switch (tag) {
    case DynamicTag::integer: return {bytes.number<std::int64_t>()};
    case DynamicTag::large: return {bytes.number<std::uint64_t>()};
    case DynamicTag::real: return {bytes.number<double>()};
    default: return {static_cast<double>(bytes.number<std::int64_t>())};
  }
}

std::size_t skip_value(ByteCursor& bytes, int depth) {
  ByteCursor::require(depth <= max_dynamic_depth, "it is nested too deeply");
  std::size_t values = 1;
  switch (const DynamicTag tag = take_tag(bytes)) {
    case DynamicTag::null: break;
    case DynamicTag::boolean: bytes.below(2); break;
    case DynamicTag::text: take_text(bytes); break;
    case DynamicTag::list:
    case DynamicTag::record:
      for (auto left = bytes.number<std::uint32_t>(); left > 0; --left) {
        if (tag == DynamicTag::record) {
          take_text(bytes);
        }
        values += skip_value(bytes, depth + 1);
      }
      break;
    default: bytes.take(sizeof(double));
  }
  return values;
}

Value take_value(ByteCursor& bytes) {
  switch (const DynamicTag tag = take_tag(bytes)) {
    case DynamicTag::null: return {};
    case DynamicTag::boolean: return {bytes.below(2) == 1};
    case DynamicTag::text: return {take_string(bytes)};
    case DynamicTag::list: {
      Value::List items(bytes.number<std::uint32_t>());
      std::ranges::generate(items, [&] { return take_value(bytes); });
      return {std::move(items)};
    }
    case DynamicTag::record: {
      Value::Record fields(bytes.number<std::uint32_t>());
      for (Value::Field& field : fields) {
        field.name = take_string(bytes);
        field.value = take_value(bytes);
      }
      return {std::move(fields)};
    }
    default: return take_number(tag, bytes);
  }
}

/// Returns a number as two doubles whose sum is exact.
std::optional<std::pair<double, double>> split_number(const Value& value) {
  const auto split = [](auto whole) {
    const auto low = whole % 2048;  // the rest fits a double's 53 bits
    return std::pair(static_cast<double>(whole - low), static_cast<double>(low));
  };
  if (const auto* whole = value.as<std::int64_t>()) {
    return split(*whole);
  }
  if (const auto* whole = value.as<std::uint64_t>()) {
    return split(*whole);
  }
  const auto* real = value.as<double>();
  return real != nullptr ? std::optional(std::pair(*real, 0.0)) : std::nullopt;
}

bool next_are_close(ByteCursor& a, ByteCursor& b, double epsilon) {
  const DynamicTag tag = take_tag(a);
  const DynamicTag other = take_tag(b);
  if (tag == DynamicTag::real && other == tag) {
    const auto first = a.number<double>();
    return std::abs(first - b.number<double>()) <= epsilon;
  }
  if (is_number(tag) && is_number(other)) {
    return are_close(take_number(tag, a), take_number(other, b), epsilon);
  }
  if (tag != other || tag == DynamicTag::null) {
    return tag == other;
  }
  if (tag == DynamicTag::boolean) {
    return a.below(2) == b.below(2);
  }
  if (tag == DynamicTag::text) {
    return std::ranges::equal(take_text(a), take_text(b));
  }
  auto left = a.number<std::uint32_t>();
  bool is_close = left == b.number<std::uint32_t>();
  for (; is_close && left > 0; --left) {
    is_close = (tag == DynamicTag::list || std::ranges::equal(take_text(a), take_text(b))) &&
               next_are_close(a, b, epsilon);
  }
  return is_close;
}

}  // namespace

std::size_t skip_dynamic(ByteCursor& bytes) { return skip_value(bytes, 0); }

Value read_dynamic(ByteCursor& bytes) {
  ByteCursor ahead = bytes;
  skip_dynamic(ahead);  // so that no count is trusted
  return take_value(bytes);
}

bool are_close(const Value& a, const Value& b, double epsilon) {
  if (a.as<double>() == nullptr && b.as<double>() == nullptr) {
    return a == b && split_number(a);
  }
  const auto first = split_number(a);
  const auto second = split_number(b);
  return first && second &&
         std::abs((first->first - second->first) + (first->second - second->second)) <= epsilon;
}

bool are_close(ByteView a, ByteView b, double epsilon) {
  ByteCursor first(a);
  ByteCursor second(b);
  return next_are_close(first, second, epsilon);
}

}  // namespace lockstep
