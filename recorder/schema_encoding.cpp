#include "recorder/schema_encoding.h"

#include "core/contract/byte_cursor.h"
#include "recorder/container.h"

namespace lockstep {
namespace {

constexpr std::size_t max_header_parts = 200'000;
constexpr std::size_t max_name_length = 200;
constexpr int max_type_depth = 100;
constexpr std::size_t long_count = 255;

void append_count(Bytes& outline, std::size_t count) {
  outline.push_back(static_cast<std::uint8_t>(std::min(count, long_count)));
  if (count >= long_count) {
    const Bytes whole = pack(static_cast<std::uint32_t>(count));
    outline.insert(outline.end(), whole.begin(), whole.end());
  }
}

std::size_t take_count(ByteCursor& cursor, HeaderLimits& limits) {
  std::size_t count = cursor.number<std::uint8_t>();
  count = count == long_count ? cursor.number<std::uint32_t>() : count;
  limits.add_parts(count);
  return count;
}

std::string take_name(ByteCursor& cursor) {
  std::string name;
  while (const auto letter = cursor.number<char>()) {
    name += letter;
    HeaderLimits::check_name(name.size() - 1);  // not counting a key's prefix digit
  }
  return name;
}

Type take_type(ByteCursor& cursor, HeaderLimits& limits, int depth) {
  if (depth >= max_type_depth) {
    throw DamageError("malformed: its types are nested more than 100 deep");
  }
  Type type{static_cast<TypeKind>(cursor.number<std::uint8_t>())};
  for (std::size_t left = take_count(cursor, limits); left > 0; --left) {
    type.names.push_back(take_name(cursor));
  }
  for (std::size_t left = take_count(cursor, limits); left > 0; --left) {
    type.children.push_back(take_type(cursor, limits, depth + 1));
  }
  return type;
}

}  // namespace

void HeaderLimits::check_name(std::size_t length) {
  if (length > max_name_length) {
    throw DamageError("malformed: a name is longer than 200 bytes");
  }
}

void HeaderLimits::add_parts(std::size_t count) {
  parts_ += count;
  if (parts_ > max_header_parts) {
    throw DamageError("malformed: it declares more than 200,000 names, types and numbers");
  }
}

std::vector<Type*> types_of(Header& header) {
  std::vector types{&header.spec.setup.type, &header.spec.input_type, &header.observation_type};
  for (SectionLayout& section : header.sections) {
    types.push_back(&section.type);
  }
  return types;
}

Type encode_tuning_keys(const TuningOverrides& numbers) {
  Type type;
  std::string_view before;
  for (const auto& [key, value] : numbers) {
    char digit = '0';
    std::size_t shared = 0;
    for (std::size_t index = 0;
         digit < '9' && index < std::min(key.size(), before.size()) && key[index] == before[index];
         ++index) {
      if (key[index] == '.') {
        ++digit;
        shared = index + 1;
      }
    }
    type.names.push_back(digit + key.substr(shared));
    before = key;
  }
  return type;
}

std::vector<std::string> decode_tuning_keys(const Type& type) {
  std::vector<std::string> keys;
  std::string key;
  for (const std::string& name : type.names) {
    bool fits = !name.empty() && name[0] >= '0' && name[0] <= '9';
    std::size_t shared = 0;
    for (char digit = '0'; fits && digit < name[0]; ++digit) {
      shared = key.find('.', shared) + 1;
      fits = shared > 0;
    }
    if (!fits) {
      throw DamageError("malformed: a tuning key does not follow from the one before it");
    }
    key.replace(shared, std::string::npos, name, 1);
    HeaderLimits::check_name(key.size());
    keys.push_back(key);
  }
  return keys;
}

void encode_schema(Bytes& outline, const Type& type) {
  outline.push_back(static_cast<std::uint8_t>(type.kind));
  append_count(outline, type.names.size());
  for (const std::string& name : type.names) {
    if (name.find('\0') != std::string::npos) {
      throw Error("the name of a field or of a tuning number holds a zero byte");
    }
    outline.insert(outline.end(), name.begin(), name.end());
    outline.push_back(0);
  }
  append_count(outline, type.children.size());
  for (const Type& child : type.children) {
    encode_schema(outline, child);
  }
}

std::vector<Type> decode_schemas(ByteView outline, HeaderLimits& limits) {
  std::vector<Type> types;
  try {
    for (ByteCursor cursor(outline); cursor.left() > 0;) {
      limits.add_parts(1);
      types.push_back(take_type(cursor, limits, 0));
    }
  } catch (const DamageError&) {
    throw;
  } catch (const Error& /*of_the_cursor*/) {
    throw DamageError("malformed: its outline ends in the middle of a type");
  }
  return types;
}

}  // namespace lockstep
