#pragma once

// A parallel for loop on threads.

#include <cstddef>
#include <functional>

namespace lockstep {

/// Returns `jobs`, or the number of cores if it is 0.
std::size_t threads_for(std::size_t jobs);

/// Calls `work` for each index below `count`, on at most `jobs` threads; 0 means one per core.
/// After an exception no more work begins, and the first one is thrown again here.
void for_each_index(std::size_t count, std::size_t jobs,
                    const std::function<void(std::size_t)>& work);

}  // namespace lockstep
