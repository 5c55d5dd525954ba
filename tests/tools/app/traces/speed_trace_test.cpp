#include "tools/app/traces/speed_trace.h"

#include <map>

#include "replayer/metrics/stored_summary.h"
#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class SpeedTrace : public HarnessTest {
 protected:
  static MetricValues measure(const std::string& text, const TraceOptions& options = {}) {
    write("t.csv", text);
    return measure_trace("t.csv", options).summary.groups.at(0).figures;
  }
};

TEST_F(SpeedTrace, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "time,speed\n0,0\n1,2.5\n3,0.5\n",
           "\xEF\xBB\xBFTime [s];Speed [km/h]\r\n0;0\r\n1;9,0\r\n3;1,8\r\n",
           "Test drive\n\nt\tv\n\n0\t0\n1\t2.5\n\t\n2\t\n3\t0.5",
           "time（ms）,speed\u00A0（km／h）\n0,0\n1000,9\n3000,1.8\n",
           "time,speed,kind\n0,0,Bus\n1,2.5,BUS\n3,0.5,bus\n",
           "time,speed\nms,km/h\n0,0\n1000,9\n3000,1.8\n",
           "time,speed\n,km/h\n0,0\n1,9\n3,1.8\n",
           "speed_limit,speed,time_ms\n9,0,0\n9,2.5,\"1,000.0\"\n9,0.5,\"3,000\"\n",
           "time,speed\n23:59:59,0\n00:00:00,2.5\n00:00:02,0.5\n",
           "t,v\n2024-02-29T23:59:59Z,0\n2024-03-01 01:00:00+01,2.5\n2024-03-01T00:00:02Z,0.5",
           "time,speed\n11:59:59 AM,0\n12:00:00 PM,2.5\n12:00:02pm,0.5\n",
           "time;speed\n99:59:59,5;0\n100:00:00,5;2,5\n100:00:02,5;0,5\n",
           "time,speed\n0:59.25,0\n1:00.25,2.5\n1:02.25,0.5\n",
           "t,note,v,road,lane\n0,a,0,\"A\",1\n1,\"Red\" car,\"2.5\",\"A\",30\n3,a,0.5,\"A\",1\n",
           "Time trial, top speed\nStart time,8:00,Speed limit,50\nt;v\n0;0\n1;2,5\n3;0,5\n",
           "id,time,speed\n,sec,km/h\na,0,0\na,1,9\na,3,1.8\n",
           "time,speed\n0,0\n1,2.5\n3,0.5\nTotal,3\n\nExported by a logger,v2,on,Monday\n",
           "id,time,speed\na,0,0\na,1,2.5\na,3,0.5\nTotal,4,3\n",
           "note,id,time,speed\n,a,0,0\n,a,1,2.5\n,a,3,0.5\n,TOTAL,4,3\n",
           "time\u00A0speed\n0\u00A00\n1\u00A02.5\n3\u00A00.5\n",
           "time,speed\n0,0\n1,2.5\n3,0.5\nTotal (3 rows),3\n",
           "time,speed\n-,-\n0,0\n-,7\n1,2.5\n2,–\n3,0.5\n",
           "id  time   speed\n a  0  0\n a  1  2.5\n a  3  0.5\n",
           "time,speed\n1.000,0\n2.000,2.5\n4.000,0.5\n",
           "time (ms);speed\n0;0,0\n1.000;2,5\n3 000;0,5\n",
           "time,wheel,speed\n0,17\",0\n1,17\",2.5\n3,17\",0.5\n",
           "time,note,speed\n0,\"a,\n\"\"b\"\"\",0\n1,,\"2,5\"\n3,,\"0,5\"\n",
       }) {
    SCOPED_TRACE(text);
    const MetricValues figures = measure(text);
    EXPECT_EQ(figures.samples, 3);
    EXPECT_NEAR(figures.accel_max, 2.5, 1e-9);
    EXPECT_NEAR(figures.decel_max, 1.0, 1e-9);
  }
}

TEST_F(SpeedTrace, ReadsUtf16OfEitherByteOrderAcrossBlocks) {
  std::u16string text = u"\uFEFFtime,kind,speed\r\n";
  for (int second = 0; second < 20'000; ++second) {
    const std::string time = std::to_string(second);
    text.append(time.begin(), time.end()).append(u",\U0001F697\U0001F68C,1\r\n");
  }
  for (const unsigned shift : {0U, 8U}) {
    std::string bytes;
    for (const char16_t unit : text) {
      bytes += {static_cast<char>(unit >> shift), static_cast<char>(unit >> (8 - shift))};
    }
    write("t.csv", bytes);
    const MetricSummary summary = measure_trace("t.csv", {}).summary;
    ASSERT_EQ(summary.groups.size(), 1);
    EXPECT_EQ(summary.groups[0].kind, "\U0001F697\U0001F68C");
    EXPECT_EQ(summary.groups[0].figures.samples, 20'000);
  }
}

TEST_F(SpeedTrace, CanBeToldItsColumnsAndUnit) {
  const TraceOptions told{.time = "a", .speed = "b", .id = "c", .unit = "mph"};
  EXPECT_NEAR(measure("a,b,c\n0,0,x\n0,50,y\n1,10,x\n1,50,y", told).accel_max, 4.4704, 1e-9);
}

TEST_F(SpeedTrace, ReadsFeetPerSecond) {
  const TraceOptions told{.time = "Clock_Time", .speed = "v_Vel", .unit = "ft/s"};
  const MetricValues figures = measure(
      "Vehicle_ID,Clock_Time,v_Vel,Time_Headway\n4,1113433136100,20,2\n4,1113433136200,21,2", told);
  EXPECT_NEAR(figures.accel_max, 3.048, 1e-7);
  EXPECT_NEAR(figures.mean_speed, 6.2484, 1e-9);
  EXPECT_NEAR(measure("time,speed (feet/second)\n0,0\n1,10").accel_max, 3.048, 1e-9);
}

TEST_F(SpeedTrace, TakesTheLengthOfAVelocity) {
  for (const char* header : {"t,vx,vy,a", "t,xVelocity,yVelocity,a", "t,vel_x (m/s),vel_z (m/s),a",
                             "t,Velocity.X,Velocity.Y,speed_limit"}) {
    EXPECT_EQ(measure(std::string(header) + "\n0,-5,12,1\n1,8,-15,1").mean_speed, 15.0) << header;
  }
  EXPECT_NEAR(measure("t,vx,vy,vz\n0,2,3,6\n1,2,-3,6").mean_speed, 7.0, 1e-9);
  EXPECT_EQ(measure("t,n,e\n0,3,4\n1,6,8", {.speed = "n,e"}).mean_speed, 7.5);
  EXPECT_EQ(measure("t,vx,vy,speed\n0,3,4,-5\n1,3,4,-5").mean_speed, -5.0);
}

TEST_F(SpeedTrace, ReadsAScheduleWhoseHeadingsOnlyASpaceSeparates) {
  const MetricValues figures =
      measure("HILL.TXT\tA climb\nTest Time, secs Target Speed, mph\n0\t0\n1\t5\n2\t4\n");
  EXPECT_EQ(figures.samples, 3);
  EXPECT_NEAR(figures.accel_max, 2.2352, 1e-9);
}

TEST_F(SpeedTrace, ReadsAPhoneLogWithDashesAndMonthNames) {
  const MetricValues figures = measure(
      "GPS Time, Device Time,GPS Speed (Meters/second),Speed (OBD)(km/h)\n"
      "-,31-Oct-2023 23:59:58.500,-,-\n-,31-Oct-2023 23:59:59.500,-,18\n"
      "-,01-Nov-2023 00:00:00.500,-,28.8\n",
      {.time = "Device Time", .speed = "Speed (OBD)(km/h)"});
  EXPECT_EQ(figures.samples, 2);
  EXPECT_NEAR(figures.accel_max, 3.0, 1e-9);
}

TEST_F(SpeedTrace, MayBeGzippedUnderAnyNameButNotCutShort) {
  write("a.csv", "time,speed\n0,0\n1,2\n");
  ASSERT_EQ(run_program("gzip", "a.csv").status, 0);
  const std::string packed = read("a.csv.gz");
  EXPECT_EQ(measure(packed).accel_max, 2.0);
  EXPECT_THAT(error_of([&] { measure(packed.substr(0, packed.size() - 9)); }),
              HasSubstr("t.csv: the gzipped file is cut short"));
}

TEST_F(SpeedTrace, MayBeSampledVeryFastIfItStatesItsUnit) {
  EXPECT_NEAR(measure("time (s),speed\n0,0\n0.0001,0.0002").accel_max, 2.0, 1e-9);
}

TEST_F(SpeedTrace, RefusesWhatItCouldMisread) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a,b\n0,0\n1,1", "--time-column"},
      {"time,speed\n0,0\n1,2,5", "t.csv:3: the row has 3 cells"},
      {"time,speed\n0,0\n0,1", "t.csv:3: the time '0' is not after"},
      {"time,speed\n0,0\n1,fast", "t.csv:3: 'fast' is not a speed"},
      {"time;speed\n0;0.5\n1;1,5", "t.csv:3: '1,5' is not a speed"},
      {"time,speed\n10:15,0\n10:16,1", "t.csv:2: '10:15' is not a time"},
      {"time,speed\n01/02/03 10:15:00,0", "t.csv:2: '01/02/03 10:15:00' is not a time"},
      {"time,speed\n2023-02-29 10:15:00,0", "t.csv:2: '2023-02-29 10:15:00' is not a time"},
      {"time,speed\n10:75:00,0", "t.csv:2: '10:75:00' is not a time"},
      {"time,speed\n70000:00:00,0", "t.csv:2: '70000:00:00' is not a time"},
      {"time,speed\n08:30.5:00,0", "t.csv:2: '08:30.5:00' is not a time"},
      {"time,speed\n08:30:61,0", "t.csv:2: '08:30:61' is not a time"},
      {"time,speed\n2024-01-3108:30:00,0", "t.csv:2: '2024-01-3108:30:00' is not a time"},
      {"time,a,b,speed\n0,5\" w,\"c,1\",0\n1,d,e,1", "t.csv:2: a quote is never closed"},
      {std::string("\xFF\xFEt\0\n\0\n\0\0\xDC", 10), "t.csv:3: this is not valid in the encoding"},
      {std::string("t\0,\0v\0", 6), "t.csv:1: this is not a text file, or it is UTF-16 without"},
      {std::string("\xFF\xFEt\0\0\xDC", 6), "t.csv:1: this is not valid in the encoding"},
      {std::string("\xFF\xFEt\0,", 5), "t.csv:1: this is not valid in the encoding"},
      {"time,speed (knots)\n0,0\n1,1", "t.csv:1: the unit of 'speed (knots)'"},
      {"time,speed（knots）\n0,0\n1,1", "t.csv:1: the unit of"},
      {"time,speed\n45322.354167,0\n45322.354178,1", "'time' may be in days"},
      {"time,gps_speed,wheel_speed\n0,0,0", "choose with --speed-column"},
      {"time,speed\n10:15:00 1234,0", "t.csv:2: '10:15:00 1234' is not a time"},
      {"time,speed_cmps\n0,0\n1,1", "t.csv:1: the unit of 'speed_cmps'"},
      {"time,speed_m_min\n0,0\n1,1", "t.csv:1: the unit of 'speed_m_min'"},
      {"time,speed\n0,0\nlunch,1\n2,1", "t.csv:3: 'lunch' is not a time"},
      {"time,speed\n0,0\n,1\n2,1", "t.csv:3: '' is not a time"},
      {"time,speed\n09:15:00:25,0", "t.csv:2: '09:15:00:25' is not a time"},
      {"time,speed\n03/05/2024 10:15:00,0", "--date-format"},
      {"time_ms,speed\n0,0\n\"1,000\",1\n\"2,000\",2", "thousands separators"},
      {"time,vx (m/s),vy (km/h)\n0,0,0", "different units"},
      {"id,time,speed\n1,0,0\n2,1,1", "--id-column none"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT(error_of([&] { measure(mistake.first); }), HasSubstr(mistake.second));
  }
}

TEST_F(SpeedTrace, RefusesWhatIsPastItsLimits) {
  const std::string wide(100'001, ',');
  std::string crowd = "time,id,speed\n";
  for (std::size_t id = 0; id <= max_trace_vehicles; ++id) {
    crowd += "0," + std::to_string(id) + ",0\n";
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {wide, "t.csv:1: the row is longer than 100,000 bytes"},
      {"time,speed\n" + wide, "t.csv:2: the row is longer than 100,000 bytes"},
      {"time,speed\n0,\"\n" + wide + "\"", "t.csv:2: a quote is never closed"},
      {crowd, "t.csv:250002: there are more than 250,000 vehicles"},
  };
  for (const auto& excess : cases) {
    EXPECT_THAT(error_of([&] { measure(excess.first); }), HasSubstr(excess.second));
  }
}

TEST_F(SpeedTrace, AnExportMeasuresAsItsRecordingDoes) {
  record("seconds = 30\nplayer = true", "a.replay");
  ASSERT_EQ(run("export a.replay -o a.csv").status, 0);
  const MetricSummary recorded = stored_summary(Reader("a.replay").read_to_end()).value();
  const MetricSummary exported = measure_trace("a.csv", {}).summary;
  ASSERT_EQ(exported.groups.size(), 5);
  for (std::size_t index = 0; index < exported.groups.size(); ++index) {
    const MetricValues& expected = recorded.groups.at(index).figures;
    EXPECT_EQ(exported.groups[index].figures.samples, expected.samples);
    EXPECT_NEAR(exported.groups[index].figures.accel_p99, expected.accel_p99, 0.01);
    EXPECT_NEAR(exported.groups[index].figures.mean_speed, expected.mean_speed, 1e-5);
  }
}

TEST_F(SpeedTrace, DriveCyclesGiveTheirKnownFigures) {
  if (test_data("speed").empty()) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to measure real drive cycles";
  }
  const std::map<std::string, std::vector<double>> known{
      {"udds.csv", {1370, 1.4753, 1.4753, 1.4753, 8.7521}},
      {"wltc_3b.csv", {1801, 1.6667, 1.5, 1.4722, 12.9185}}};
  std::size_t compared = 0;
  for (const auto& file : std::filesystem::directory_iterator(test_data("speed"))) {
    const MetricValues found = measure_trace(file.path(), {}).summary.groups.at(0).figures;
    if (const auto figures = known.find(file.path().filename()); figures != known.end()) {
      ++compared;
      EXPECT_THAT((std::vector{static_cast<double>(found.samples), found.accel_max, found.decel_max,
                               found.accel_p99, found.mean_speed}),
                  testing::Pointwise(testing::DoubleNear(1e-4), figures->second));
    }
  }
  EXPECT_EQ(compared, known.size());
}

}  // namespace
}  // namespace lockstep
