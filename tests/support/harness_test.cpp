#include "tests/support/harness_test.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {

namespace fs = std::filesystem;

HarnessTest::HarnessTest() : previous_(fs::current_path()) {
  std::string pattern = fs::temp_directory_path() / "lockstep-test-XXXXXX";
  ensure(mkdtemp(pattern.data()) != nullptr, "a temporary folder can be made");
  folder_ = pattern;
  fs::current_path(folder_);
}

HarnessTest::~HarnessTest() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

void HarnessTest::write(const fs::path& path, std::string_view bytes) {
  fs::create_directories(fs::absolute(path).parent_path());
  fs::remove(path);  // truncating instead makes ext4 wait for the disk
  std::ofstream(path, std::ios::binary) << bytes;
}

std::string HarnessTest::read(const fs::path& path) {
  return InputFile(path).read(std::string::npos);
}

void HarnessTest::record(std::string_view scenario, const fs::path& path, const ToyBuild& build) {
  const auto game = make_toy_game(build);
  const Scenario parsed = parse_scenario(*game, scenario, "s.toml");
  OutputFile file({path, true});
  record_scenario(
      *game, parsed, file, [](auto&&... /*tick*/) { return true; }, [] {});
}

void HarnessTest::rewrite(const fs::path& path, const std::function<void(TickRecord&)>& edit) {
  Reader reader(path);
  OutputFile file({path, true});
  Writer writer(file, reader.header());
  while (const TickRecord* record = reader.next()) {
    TickRecord edited = *record;
    edit(edited);
    writer.append(edited);
  }
  writer.finish(reader.read_to_end().summary);
  file.commit();
}

std::string HarnessTest::error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

HarnessTest::Exit HarnessTest::run(const std::string& arguments, const ToyBuild& build,
                                   const std::string& before) {
  return run_program(LOCKSTEP_TOY, arguments,
                     "export TOY_BUILD=" + shell_word(to_json(to_value(build))) + "; " + before);
}

HarnessTest::Exit HarnessTest::run_program(const std::string& program, const std::string& arguments,
                                           const std::string& before) {
  const std::string command = before + shell_word(program) + " >.out 2>.err " + arguments;
  const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe): one thread
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

fs::path HarnessTest::test_data(const std::string& name) {
  const char* folder = std::getenv("LOCKSTEP_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr && *folder != '\0' ? fs::path(folder) / name : fs::path();
}

}  // namespace lockstep
