#pragma once

#include "core/base/random.h"
#include "core/contract/pack.h"

namespace lockstep::fuzz {

/// Changes inputs in ways that get past a reader's first checks. Blind changes of bytes rarely do.
struct Mutator {
  Random random;
  void (*scramble)(Bytes& bytes);  ///< the blind change

  bool one_in(std::size_t count) { return random.below(count) == 0; }

  template <class List>
  auto& pick(List& list) {
    return list[random.below(list.size())];
  }

  /// Changes one field of canonical bytes, and leaves them fitting `type`. Each field of the type
  /// is as likely as any other, however long its lists are. No bytes are given a value.
  void change_field(const Type& type, Bytes& bytes);

  /// Changes a number or a line, or now and then scrambles.
  void change_text(Bytes& text);
};

}  // namespace lockstep::fuzz
