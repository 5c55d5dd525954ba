#include "tools/app/traces/time_column.h"

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class TraceTimes : public HarnessTest {
 protected:
  /// Measures a gain of 3 m/s from one time to another.
  static TraceMetrics gain(const std::string& heading, const std::string& from,
                           const std::string& to, const TraceOptions& options = {}) {
    write("t.csv", heading + ";speed\n" + from + ";1\n" + to + ";4\n");
    return measure_trace("t.csv", options);
  }

  static double accel_of(const TraceMetrics& trace) {
    return trace.summary.groups.at(0).figures.accel_max;
  }
};

TEST_F(TraceTimes, ACountSince1970HasTheUnitThatMakesItADate) {
  for (const auto& [unit, zeros] :
       {std::pair{"s", ""}, {"ms", "000"}, {"us", "000000"}, {"ns", "000000000"}}) {
    for (const char* heading : {"time", "timestamp_utc", "Time (Unix)"}) {
      const TraceMetrics trace =
          gain(heading, std::string("1650000000") + zeros, std::string("1650000002") + zeros);
      EXPECT_NEAR(accel_of(trace), 1.5, 1e-9) << unit;
      EXPECT_EQ(trace.reading.time_unit, unit);
      EXPECT_EQ(trace.reading.time_unit_from, "epoch");
    }
  }
  EXPECT_NEAR(accel_of(gain("t", "1650000000000000001", "1650000000010000001")), 300.0, 1e-5);
}

TEST_F(TraceTimes, TheOptionOverridesTheHeadingAndTheHeadingTheSize) {
  EXPECT_NEAR(accel_of(gain("time_us", "1650000000", "1652000000")), 1.5, 1e-9);
  EXPECT_NEAR(accel_of(gain("time (s)", "0", "2000", {.time_unit = "ms"})), 1.5, 1e-9);
  EXPECT_NEAR(accel_of(gain("time (ticks)", "0", "2000", {.time_unit = "ms"})), 1.5, 1e-9);
  EXPECT_NEAR(accel_of(gain("time", "0", "300", {.time_unit = "s"})), 0.01, 1e-9);
  EXPECT_NEAR(accel_of(gain("time", "1:59", "2:01", {.time_unit = "mm:ss"})), 1.5, 1e-9);
}

TEST_F(TraceTimes, AnUnlikelyUnitIsRefused) {
  const std::vector<std::array<std::string, 3>> cases{
      {"time", "0", "100"},                       // ms since the start
      {"timestamp", "1650000000", "1650100000"},  // µs since the boot
      {"time (s)", "1650000000000", "1650000001000"},
      {"time", "20240131083000", "20240131083001"},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(error_of([&] { gain(each[0], each[1], each[2]); }), HasSubstr("--time-unit"));
  }
  EXPECT_THAT(error_of([] { gain("time", "0", "1", {.time_unit = "weeks"}); }),
              HasSubstr("'--time-unit (weeks)' is not known"));
  EXPECT_THAT(gain("time", "0", "50").warnings, testing::ElementsAre(HasSubstr("50 s apart")));
}

TEST_F(TraceTimes, TheOutputNamesTheUnit) {
  write("t.csv", "time,speed\n1650000000000,0\n1650000000500,1\n");
  EXPECT_THAT(run("metrics t.csv").out, HasSubstr("Time in ms since 1970, speed in m/s (assumed"));
  EXPECT_THAT(run("metrics t.csv --json").out, testing::ContainsRegex(R"("time_unit": ?"ms")"));
  EXPECT_THAT(run("metrics t.csv --time-unit us --unit mph").out,
              HasSubstr("Time in us, speed in mph."));
}

TEST_F(TraceTimes, DatesMayNameTheirMonth) {
  for (const char* text :
       {"2024-03-05T09:15:00Z", "05-Mar-2024 09:15:00.000", "5-MAR-24 9:15:00",
        "5 March 2024 09:15:00", "Mar 5, 2024, 9:15:00 AM", "March 5, 2024 at 9:15:00 am",
        "Tue Mar 05 10:15:00 GMT+01:00 2024", "Tue Mar  5 09:15:00 2024",
        "Tue Mar 05 09:15:00 UTC 2024", "Tue, 05 Mar 2024 04:15:00 -0500", "05.03.2024 09:15:00"}) {
    EXPECT_EQ(parse_clock_time(text, {}), 1'709'630'100.0L) << text;
  }
  EXPECT_EQ(parse_clock_time("03/05/2024 09:15:00", {.date = "%m/%d/%Y"}), 1'709'630'100.0L);
  EXPECT_EQ(parse_clock_time("05/03/24 09:15:00", {.date = "%d/%m/%y"}), 1'709'630'100.0L);
  EXPECT_EQ(parse_clock_time("31-Apr-2024 09:15:00", {}), std::nullopt);
}

TEST_F(TraceTimes, AnElapsedTimeMayBeginWithDays) {
  for (const char* text : {"2:01:00:03.5", "2.01:00:03.5", "2-01:00:03.5", "2d 01:00:03.5",
                           "2 days, 1:00:03.5", "2 days 01:00:03.500000", "49:00:03.5"}) {
    EXPECT_EQ(parse_clock_time(text, {}), 176'403.5L) << text;
  }
}

}  // namespace
}  // namespace lockstep
