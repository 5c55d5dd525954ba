#pragma once

// Stores pointers: one that owns as its object, and any other as its target's id.

#include <memory>
#include <span>
#include <typeinfo>

#include "core/contract/types/layouts.h"

namespace lockstep::detail {

/// Returns the position of `actual` among `listed`. Throws `Error` if it is not there.
std::size_t index_of_class(const std::type_info& actual,
                           std::span<const std::type_info* const> listed, std::string (*base)());

/// The classes that an owning pointer to `Base` may hold.
template <class Base>
constexpr auto classes_of() {
  if constexpr (HasSubclasses<Base>) {
    return lockstep_subclasses(TypeList<Base>{}).first;
  } else {
    return TypeList<Base>{};
  }
}

#ifdef __cpp_rtti
inline constexpr bool has_rtti = true;

template <class Base, class... Classes>
std::size_t class_index(const Base& object, TypeList<Classes...> /*classes*/) {
  return index_of_class(typeid(object), std::array{&typeid(Classes)...}, &type_name<Base>);
}
#else
inline constexpr bool has_rtti = false;
#endif

template <class T>
concept CanAllocate = requires {
  Access::make_new<T>(0);
};

/// Whether `Class` only inherits the `LOCKSTEP_FIELDS` of `Base`, which lacks its own members.
template <class Class, class Base>
constexpr bool borrows_list() {
  return !std::same_as<Class, Base> && HasFields<Base> && !HasCodec<Class>;
}

/// An optional of the object, or of a choice among its subclasses.
template <class T>
struct Codec<T, Storage::owner> {
  using Pointee = typename T::element_type;
  using Base = std::remove_const_t<Pointee>;
  using Classes = decltype(classes_of<Base>());

  static constexpr bool is_unique = requires { typename T::deleter_type; };
  static constexpr bool is_open = std::is_polymorphic_v<Base> && !std::is_final_v<Base> &&
                                  storage_of<Base> != Storage::converted;
  static constexpr bool is_known =
      HasSubclasses<Base> ? has_rtti && is_open : !is_open || !std::is_abstract_v<Base>;
  /// Copies of an object that nobody can change are as good as the one object.
  static constexpr unsigned ownership =
      is_unique ? (std::same_as<T, std::unique_ptr<Pointee>> ? 0U : trait::custom_deleter)
                : (std::same_as<T, std::shared_ptr<const Base>> ? 0U : trait::shared);

  template <class... Each>
  static auto parts(TypeList<Each...>)
      -> TypeList<Noted<Base, ownership>, Each...,
                  Noted<Each, borrows_list<Each, Base>() ? trait::unknown : 0U>...,
                  Noted<Each, CanAllocate<Each> ? 0U : trait::no_default>...>;
  using Parts = std::conditional_t<is_known, decltype(parts(Classes{})),
                                   TypeList<Noted<Base, trait::unlisted_subclasses>>>;

  static Type type() { return {TypeKind::optional, {}, {object_type(Classes{})}}; }

  [[gnu::noinline]] static void write(auto& out, const T& pointer) {
    out.add_prefix(pointer != nullptr);
    if (pointer != nullptr) {
      write_object(out, *pointer, Classes{});
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    if (value.as<std::monostate>() != nullptr) {
      out.reset();
    } else if constexpr (HasSubclasses<Base>) {
      constexpr auto names = lockstep_subclasses(TypeList<Base>{}).second;
      read_class(read_choice(value, path, names), out, links, Classes{});
    } else {
      read_class({0, {&value, path}}, out, links, Classes{});
    }
  }

 private:
  static std::size_t index_of_object([[maybe_unused]] const Base& object) {
    if constexpr (is_open && has_rtti) {
      return class_index(object, Classes{});
    } else {
      return 0;
    }
  }

  template <class... Each>
  static Type object_type(TypeList<Each...> /*classes*/) {
    if constexpr (HasSubclasses<Base>) {
      return make_type(TypeKind::choice, lockstep_subclasses(TypeList<Base>{}).second,
                       {&describe<Each>...});
    } else {
      return describe<Base>();
    }
  }

  template <class... Each>
  static void write_object(auto& out, const Base& object, TypeList<Each...> /*classes*/) {
    static_assert(sizeof...(Each) <= 256, "LOCKSTEP_SUBCLASSES lists at most 256 classes");
    const std::size_t index = index_of_object(object);
    if constexpr (HasSubclasses<Base>) {
      out.add_prefix(static_cast<std::uint8_t>(index));
    }
    std::size_t each = 0;
    ((each++ == index ? out.add(downcast<const Each>(object)) : void()), ...);
  }

  template <class Class, class Object>
  static Class& downcast(Object& object) {
    if constexpr (IsVirtualBase<Object, Class>) {
      return dynamic_cast<Class&>(object);
    } else {
      return static_cast<Class&>(object);
    }
  }

  template <class... Each>
  static void read_class(const std::pair<std::size_t, GivenField>& chosen, T& out, Links* links,
                         TypeList<Each...> /*classes*/) {
    std::size_t each = 0;
    ((each++ == chosen.first ? read_field(*chosen.second.value, chosen.second.path,
                                          object_to_fill<Each>(out, chosen.first), links)
                             : void()),
     ...);
  }

  /// Keeps an object of the right class, and with it its skipped members.
  template <class Class>
  static Class& object_to_fill(T& pointer, [[maybe_unused]] std::size_t index) {
    if constexpr (!std::is_const_v<Pointee>) {
      if (pointer != nullptr && index_of_object(*pointer) == index) {
        return downcast<Class>(*pointer);
      }
    }
    Class* object = Access::make_new<Class>(0);
    pointer.reset(object);
    return *object;
  }
};

template <class T>
constexpr bool can_be_target() {
  if constexpr (std::is_class_v<T> && requires { sizeof(T); }) {
    return has_id<T>();
  } else {
    return false;
  }
}

/// A plain or a weak pointer is an optional of its target's id.
template <class T>
struct Codec<T, Storage::reference> {
  using Target = std::remove_cv_t<typename std::pointer_traits<T>::element_type>;
  static constexpr bool is_valid = can_be_target<Target>();
  using Parts = TypeList<Noted<std::conditional_t<is_valid, Target, T>,
                               !is_valid              ? trait::pointer_without_id
                               : std::is_pointer_v<T> ? trait::has_pointer
                                                      : trait::has_pointer | trait::shared>>;

  static Type type() { return make_type(TypeKind::optional, {}, {&describe<IdType<Target>>}); }

  static void write(auto& out, const T& pointer) {
    const auto target = locked(pointer);
    out.add_prefix(target != nullptr);
    if (target != nullptr) {
      out.add(id_member(*target));
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    out = nullptr;
    if (value.as<std::monostate>() == nullptr) {
      ensure(links != nullptr, "a pointer is read only as a part of a simulation's state");
      links->add_pointer({&type_key<Target>, value, path, &out, [](void* address, void* target) {
                            *static_cast<T*>(address) = static_cast<Target*>(target);
                          }});
    }
  }

 private:
  static auto locked(const T& pointer) {
    if constexpr (std::is_pointer_v<T>) {
      return pointer;
    } else {
      return pointer.lock();
    }
  }
};

}  // namespace lockstep::detail
