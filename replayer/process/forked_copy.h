#pragma once

// Does work in a forked copy of this process, so that nothing here changes, and a crash is an
// error.

#include <functional>

#include "core/contract/document.h"
#include "core/contract/from_value.h"

namespace lockstep {

/// Only the calling thread lives on in a copy, so work that waits for another would hang.
bool has_one_thread();

/// Returns what `work` returns. Throws `Error` if it throws or the copy dies.
Bytes bytes_from_forked_copy(const std::function<Bytes()>& work);

/// Ends the copy in which it is called at once, as if its work had returned `bytes`.
[[noreturn]] void return_from_forked_copy(const Bytes& bytes);

template <class Work, class Result = std::invoke_result_t<Work>>
Result in_forked_copy(const Work& work) {
  const Bytes bytes = bytes_from_forked_copy([&] { return pack(work()); });
  return from_value<Result>(decode(type_of<Result>(), bytes));
}

}  // namespace lockstep
