#include "recorder/ring/ring_status.h"

#include <new>

namespace lockstep {

RingStatus RingStatus::of_exception(RingError otherwise, Tick tick) noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return {RingError::out_of_memory, tick, "out of memory"};
  } catch (const std::exception& error) {
    return {otherwise, tick, error.what()};
  } catch (...) {
    return {otherwise, tick, "the game threw something that is not a std::exception"};
  }
}

}  // namespace lockstep
