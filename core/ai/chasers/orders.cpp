#include "core/ai/chasers/orders.h"

#include "core/base/error.h"

namespace lockstep {

void check_chaser(const SpawnChaser& order, const std::string& path) {
  const bool scheduled = !check_routine(order.route, order.schedule, order.hours, path).empty();
  if (order.vehicle && (scheduled || !order.route.empty())) {
    throw FieldError(path, "a route or a schedule is kept on foot: leave out 'vehicle'");
  }
}

}  // namespace lockstep
