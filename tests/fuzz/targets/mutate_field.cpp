#include <algorithm>
#include <cmath>

#include "core/contract/byte_cursor.h"
#include "core/contract/validate_document.h"
#include "tests/fuzz/targets/mutator.h"

namespace lockstep::fuzz {
namespace {

constexpr std::array<double, 22> odd_reals{0,     1,   0.5,  1e-3, 1e-20,    1e-40, 2,    3.2,
                                           10,    50,  400,  4900, 49999,    5e4,   99e3, 1e6,
                                           2.5e6, 9e8, 1e19, 3e38, HUGE_VAL, NAN};
constexpr std::array<std::uint64_t, 14> odd_wholes{
    0, 1, 2, 7, 60, 127, 128, 255, 1000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xEFFFFFFF, ~0ULL};

/// Where one value lies in the bytes.
struct Place {
  const Type* type;
  std::size_t begin;
  std::size_t end;
};

class FieldChanger {
 public:
  FieldChanger(Mutator& mutator, const Type& type, const Bytes& bytes)
      : mutator_(mutator), bytes_(bytes), cursor_(bytes) {
    if (!bytes.empty()) {
      survey(type);
    }
  }

  Bytes changed() {
    const Place place = any_of(*mutator_.pick(types_));
    Bytes all = slice({nullptr, 0, place.begin});
    append(all, other_than(place));
    append(all, slice({nullptr, place.end, bytes_.size()}));
    return all;
  }

  /// Mostly a value that a person might write.
  Bytes fresh(const Type& type) {
    Bytes bytes;
    std::size_t count = 1;
    switch (type.kind) {
      case TypeKind::boolean: return pack(mutator_.one_in(2));
      case TypeKind::enumeration: return {below(type.names.size())};
      case TypeKind::float32: return pack(static_cast<float>(below(30)));
      case TypeKind::float64: return pack(static_cast<double>(below(30)));
      case TypeKind::text: return pack(std::string());
      case TypeKind::name: return pack(Name());
      case TypeKind::choice: bytes = {below(type.names.size())}; break;
      case TypeKind::optional: bytes = pack((count = mutator_.one_in(4) ? 1 : 0) == 1); break;
      case TypeKind::list: bytes = pack(static_cast<std::uint32_t>(count = below(3))); break;
      case TypeKind::record: count = type.children.size(); break;
      default: return whole(type, below(5));
    }
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t child = type.kind == TypeKind::record   ? index
                                : type.kind == TypeKind::choice ? bytes[0]
                                                                : 0;
      append(bytes, fresh(type.children[child]));
    }
    return bytes;
  }

 private:
  static void append(Bytes& bytes, const Bytes& more) {
    std::ranges::copy(more, std::back_inserter(bytes));
  }

  static Bytes whole(const Type& type, std::uint64_t number) {
    Bytes bytes = pack(number);
    bytes.resize(plain_size(type.kind));
    return bytes;
  }

  std::uint8_t below(std::size_t count) {
    return static_cast<std::uint8_t>(mutator_.random.below(count));
  }

  [[nodiscard]] Bytes slice(const Place& place) const {
    return {bytes_.data() + place.begin, bytes_.data() + place.end};
  }

  /// Of that type, and within `outer` if there is one.
  std::vector<Place> all_of(const Type& type, const Place* outer = nullptr) const {
    std::vector<Place> found;
    std::ranges::copy_if(places_, std::back_inserter(found), [&](const Place& each) {
      return each.type == &type &&
             (outer == nullptr || (each.begin >= outer->begin && each.end <= outer->end));
    });
    return found;
  }

  Place any_of(const Type& type) {
    const std::vector<Place> found = all_of(type);
    return mutator_.pick(found);
  }

  void survey(const Type& type) {
    const std::size_t begin = bytes_.size() - cursor_.left();
    if (type.kind == TypeKind::record) {
      std::ranges::for_each(type.children, [&](const Type& child) { survey(child); });
    } else if (type.kind == TypeKind::choice) {
      survey(type.children[cursor_.number<std::uint8_t>()]);
    } else if (type.kind == TypeKind::list || type.kind == TypeKind::optional) {
      for (auto left = type.kind == TypeKind::list ? cursor_.number<std::uint32_t>()
                                                   : cursor_.number<std::uint8_t>();
           left > 0; --left) {
        survey(type.children[0]);
      }
    } else {
      cursor_.take(type.kind == TypeKind::text ? cursor_.number<std::uint32_t>()
                                               : std::max<std::size_t>(plain_size(type.kind), 1));
    }
    places_.push_back({&type, begin, bytes_.size() - cursor_.left()});
    if (std::ranges::count(types_, &type) == 0) {
      types_.push_back(&type);
    }
  }

  Bytes other_than(const Place& place) {
    const Type& type = *place.type;
    if (mutator_.one_in(8)) {
      return slice(any_of(type));
    }
    Bytes old = slice(place);
    switch (type.kind) {
      case TypeKind::float32: return pack(other_real(ByteCursor(old).number<float>()));
      case TypeKind::float64: return pack(other_real(ByteCursor(old).number<double>()));
      case TypeKind::list: return other_list(place);
      case TypeKind::optional:
        old = old[0] == 1 ? Bytes{} : fresh(type.children[0]);
        old.insert(old.begin(), old.empty() ? 0 : 1);
        return old;
      case TypeKind::text:
        old.erase(old.begin(), old.begin() + sizeof(std::uint32_t));
        mutator_.change_text(old);
        return pack(old);
      default: break;
    }
    if (plain_size(type.kind) == 0 || type.kind == TypeKind::name) {
      return fresh(type);
    }
    // Small numbers, and those near the old one, are the ids of other entities.
    old.resize(sizeof(std::uint64_t));
    const std::array<std::uint64_t, 3> numbers{
        mutator_.pick(odd_wholes), below(24),
        ByteCursor(old).number<std::uint64_t>() + below(7) - 3};
    return whole(type, mutator_.pick(numbers));
  }

  template <class Real>
  Real other_real(Real old) {
    const Real odd = static_cast<Real>(mutator_.pick(odd_reals));
    return (mutator_.one_in(4) ? old : Real{0}) + (mutator_.one_in(2) ? odd : -odd);
  }

  /// With an item fewer, one twice, a new one, or none.
  Bytes other_list(const Place& list) {
    std::vector<Bytes> items;
    for (const Place& item : all_of(list.type->children[0], &list)) {
      items.push_back(slice(item));
    }
    const auto at =
        items.begin() + static_cast<std::ptrdiff_t>(mutator_.random.below(items.size()));
    if (items.empty() || mutator_.one_in(4)) {
      items.push_back(fresh(list.type->children[0]));
    } else if (mutator_.one_in(3)) {
      items.insert(at, Bytes(*at));
    } else {
      items.erase(at, mutator_.one_in(3) ? items.end() : at + 1);
    }
    Bytes bytes = pack(static_cast<std::uint32_t>(items.size()));
    std::ranges::for_each(items, [&](const Bytes& item) { append(bytes, item); });
    return bytes;
  }

  Mutator& mutator_;
  const Bytes& bytes_;
  ByteCursor cursor_;
  std::vector<Place> places_;
  std::vector<const Type*> types_;  ///< of `places_`, each once
};

}  // namespace

void Mutator::change_field(const Type& type, Bytes& bytes) {
  try {
    if (!bytes.empty()) {
      validate_layout(type, bytes);
    }
  } catch (const Error&) {
    return scramble(bytes);
  }
  FieldChanger changer(*this, type, bytes);
  bytes = bytes.empty() ? changer.fresh(type) : changer.changed();
}

}  // namespace lockstep::fuzz
