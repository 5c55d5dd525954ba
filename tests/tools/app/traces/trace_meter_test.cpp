#include "tests/support/harness_test.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TraceBreaks : public HarnessTest {
 protected:
  static TraceMetrics measure(const std::string& text, const TraceOptions& options = {}) {
    write("t.csv", text);
    return measure_trace("t.csv", options);
  }

  static MetricValues figures_of(const TraceMetrics& trace) {
    return trace.summary.groups.at(0).figures;
  }
};

TEST_F(TraceBreaks, HoursWithTheLoggerOffAreNoWait) {
  const std::string log =
      "time,speed\n07:00:00,2\n07:00:01,0\n07:00:02,0\n12:00:02,0\n12:00:03,0\n12:00:04,0\n";
  const TraceMetrics trace = measure(log);
  EXPECT_EQ(figures_of(trace).longest_wait, 2.0);
  EXPECT_EQ(trace.reading.gaps, 1U);
  EXPECT_THAT(
      trace.warnings,
      ElementsAre(HasSubstr("t.csv:5: a gap in the samples (1 in all, the longest 18000 s")));
  EXPECT_THAT(run("metrics t.csv").out, HasSubstr("Left out: gaps 1, teleports 0."));
  EXPECT_EQ(figures_of(measure(log, {.max_gap = 18'000.0})).longest_wait, 18'003.0);
  EXPECT_EQ(run("metrics t.csv --max-gap 0").status, 2);
}

TEST_F(TraceBreaks, AGapIsFoundAnywhereInALongLog) {
  constexpr int rows = 8193;
  for (const int gap_before : {1, 2048, 4096, rows - 1}) {
    std::string log = "time,speed\n";
    for (int row = 0; row < rows; ++row) {
      log += row < gap_before ? std::to_string(row) + ",1\n" : std::to_string(row + 30) + ",9\n";
    }
    const TraceMetrics trace = measure(log);
    EXPECT_EQ(figures_of(trace).samples, rows);
    EXPECT_EQ(figures_of(trace).accel_max, 0.0) << gap_before;
    EXPECT_EQ(trace.reading.gaps, 1U);
  }
}

TEST_F(TraceBreaks, ASlowLoggerAndAShortDropoutHaveNoGaps) {
  EXPECT_EQ(figures_of(measure("time,speed\n0,0\n30,0\n60,0\n120,0\n")).longest_wait, 120.0);
  EXPECT_EQ(figures_of(measure("time,speed\n0,0\n0.1,0\n0.2,0\n4,0\n")).longest_wait, 4.0);
}

TEST_F(TraceBreaks, ARespawnInACsvIsNoAcceleration) {
  const TraceMetrics trace = measure("t,x,z,v\n0,0,0,10\n1,0,10,11\n2,300,5,0\n3,300,5,0\n");
  EXPECT_EQ(figures_of(trace).accel_max, 1.0);
  EXPECT_EQ(figures_of(trace).decel_max, 0.0);
  EXPECT_EQ(trace.reading.teleports, 1U);
}

TEST_F(TraceBreaks, PositionsThatLagDoNotHideBraking) {
  const TraceMetrics trace = measure("t,x,v\n0,0,30\n0.25,0,30\n0.5,0,30\n0.75,22,28\n1,22,28\n");
  EXPECT_EQ(figures_of(trace).decel_max, 8.0);
  EXPECT_EQ(trace.reading.teleports, 0U);
}

TEST_F(TraceBreaks, PositionsInCentimetresAreNoTeleports) {
  const TraceMetrics trace =
      measure("t,x,v\n0,0,9\n1,900,9\n2,1800,9\n3,2700,9\n4,3600,9\n5,4300,5\n");
  EXPECT_EQ(figures_of(trace).decel_max, 4.0);
  EXPECT_EQ(trace.reading.teleports, 0U);
}

}  // namespace
}  // namespace lockstep
