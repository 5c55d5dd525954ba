#pragma once

#include "core/contract/metric_table.h"

namespace lockstep {

/// Adds what each of the city's systems is for to the default table. docs/city/metrics.md lists it.
void add_city_metrics(MetricTable& table);

}  // namespace lockstep
