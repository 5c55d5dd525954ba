#pragma once

// State with a field of every kind, and plain ways to compare and change it that share no code
// with the bytes, hashes and diffs under test.

#include "core/contract/snapshot.h"
#include "tests/properties/draw.h"

namespace lockstep {

LOCKSTEP_ENUM(Chore, none, fetch, return_)

struct Idle {
  static constexpr std::string_view tag = "idle";
  std::uint8_t count = 0;
  LOCKSTEP_FIELDS(count)
};

struct Busy {
  static constexpr std::string_view tag = "busy";
  std::uint8_t count = 0;
  std::optional<Chore> chore;
  LOCKSTEP_FIELDS(count, chore)
};

struct Unit {
  EntityId id{};
  Vec2 at;
  Name kind;
  std::variant<Idle, Busy> task;
  InlineVector<std::int16_t, 2> marks;
  LOCKSTEP_FIELDS(id, at, kind, task, marks)
};

struct Globals {
  bool flag = false;
  std::int8_t tiny = 0;
  std::int64_t wide = 0;
  std::uint64_t huge = 0;
  double real = 0.0;
  std::array<std::string, 2> texts;
  std::optional<Name> label;
  LOCKSTEP_FIELDS(flag, tiny, wide, huge, real, texts, label)
};

/// Each member is a section.
struct SpecimenState {
  Globals globals;
  std::vector<Unit> units;
  std::optional<Busy> ai;
  LOCKSTEP_FIELDS(globals, units, ai)
};

class Specimen final : public Simulation {
 public:
  explicit Specimen(SpecimenState start) : state(std::move(start)) {}

  void step(ByteView /*input*/) override {}
  void observe(Observation& /*observation*/) const override {}
  void declare_state(Sections& sections) override {
    for_each_field(state, [&](std::string_view name, auto& member) { sections.add(name, member); });
  }

  SpecimenState state;
};

/// Its units have ids of their own, as entities do.
inline SpecimenState draw_state() {
  auto state = draw<SpecimenState>();
  int id = 0;
  for (Unit& unit : state.units) {
    id += draw_between(1, 2);
    unit.id = static_cast<EntityId>(id);
  }
  return state;
}

inline Snapshot snapshot_of(const SpecimenState& state) {
  Specimen specimen(state);
  return take_snapshot(specimen);
}

/// To the bit: 0 is not -0.
template <class T>
bool is_same(const T& a, const T& b) {
  if constexpr (std::floating_point<T>) {
    return a == b && std::signbit(a) == std::signbit(b);
  } else if constexpr (detail::is_optional<T>) {
    return a && b ? is_same(*a, *b) : !a && !b;
  } else if constexpr (detail::is_list<T>) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same<typename T::value_type>);
  } else if constexpr (detail::is_choice<T>) {
    return a.index() == b.index() &&
           std::visit(
               [&]<class Held>(const Held& held) { return is_same(held, std::get<Held>(b)); }, a);
  } else if constexpr (HasFields<T>) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (is_same(std::get<Index>(a.fields()), std::get<Index>(b.fields())) && ...);
    }
    (std::make_index_sequence<T::field_names.size()>{});
  } else {
    return a == b;
  }
}

/// Draws one field anew, at any depth, and returns its path. It may come out as it was. An id is
/// left alone, a list keeps its length, and an optional or a choice may change as a whole.
template <class T>
std::string redraw_a_field(T& value, const std::string& path = {}) {
  if constexpr (detail::is_optional<T>) {
    if (value && one_in(2)) {
      return redraw_a_field(*value, path);
    }
    value = value ? T{} : draw<T>();
  } else if constexpr (detail::is_choice<T>) {
    if (one_in(2)) {
      return std::visit(
          [&](auto& held) { return redraw_a_field(held, path + "." + std::string(held.tag)); },
          value);
    }
    detail::choose(value, (value.index() + 1) % std::variant_size_v<T>);
  } else if constexpr (detail::is_list<T>) {
    if (!value.empty()) {
      const std::size_t index = draw_below(value.size());
      std::string subscript = std::to_string(index);
      if constexpr (requires { value[index].id; }) {
        subscript = "id=" + std::to_string(index_of(value[index].id));
      }
      return redraw_a_field(value[index], path + "[" + subscript + "]");
    }
  } else if constexpr (HasFields<T>) {
    const std::string_view chosen = T::field_names[draw_below(T::field_names.size())];
    std::string changed = (path.empty() ? "" : path + ".") + std::string(chosen);
    for_each_field(value, [&](std::string_view name, auto& member) {
      if (name == chosen && name != "id") {
        changed = redraw_a_field(member, changed);
      }
    });
    return changed;
  } else {
    value = draw<T>();
  }
  return path;
}

/// The same state, one that is hard to tell from it, or any other.
inline SpecimenState draw_relative_of(SpecimenState state) {
  switch (draw_below(6)) {
    case 0: break;
    case 1: std::reverse(state.units.begin(), state.units.end()); break;
    case 2: state.globals.texts = {state.globals.texts[0] + state.globals.texts[1], ""}; break;
    case 3: return draw_state();
    default: redraw_a_field(state);
  }
  return state;
}

}  // namespace lockstep
