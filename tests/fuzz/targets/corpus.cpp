#include "tests/fuzz/targets/corpus.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/city/city_game.h"
#include "core/city/setup.h"
#include "core/contract/byte_cursor.h"
#include "recorder/reader.h"
#include "replayer/playback/playback.h"
#include "tests/fuzz/targets/target.h"

namespace lockstep::fuzz {
namespace {

namespace fs = std::filesystem;

bool is_small(const Document& document) {
  const auto setup = from_value<CitySetup>(decode(document));
  return !setup.level.town && setup.level.grid.value_or(0) <= 4 && setup.traffic.cars <= 100 &&
         setup.crowd.people <= 100;
}

class SmallCity final : public CityGame {
 public:
  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& spec) const override {
    if (!is_small(spec.setup)) {
      static_cast<void>(read_setup(decode(spec.setup)));
      throw Error("too large to fuzz");
    }
    return CityGame::start(spec);
  }
};

std::vector<Golden> read_goldens() {
  std::vector<Golden> all;
  for (const fs::path& file : files_in("goldens", ".replay")) {
    Reader reader(file);
    const fs::path name =
        file.lexically_relative(LOCKSTEP_SOURCE_DIR "/goldens").replace_extension();
    const RunSpec spec = recorded_spec(reader.header(), small_city());
    if (!is_small(spec.setup)) {
      continue;
    }
    Golden golden{name, file, header_of(small_city(), spec, *small_city().start(spec))};
    while (const TickRecord* record = reader.next()) {
      if (record->tick <= 2 * ticks_per_second || !record->input.empty()) {
        golden.ticks.push_back(*record);
      }
    }
    all.push_back(std::move(golden));
  }
  return all;
}

struct ScratchFolder {
  fs::path path = fs::temp_directory_path() / ("lockstep-fuzz-" + std::to_string(getpid()));

  ScratchFolder() { fs::create_directories(path); }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

}  // namespace

const Game& small_city() {
  static const SmallCity city;
  return city;
}

std::vector<fs::path> files_in(std::string_view folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const fs::path& path :
       fs::recursive_directory_iterator(fs::path(LOCKSTEP_SOURCE_DIR) / folder)) {
    if (path.extension() == extension) {
      files.push_back(path);
    }
  }
  ensure(!files.empty(), "the folder holds files to fuzz with");
  std::ranges::sort(files);
  return files;
}

const std::vector<Golden>& goldens() {
  static const std::vector<Golden> all = read_goldens();
  return all;
}

const Golden& golden_named(std::string_view name) {
  const auto found = std::ranges::find(goldens(), name, &Golden::name);
  if (found == goldens().end()) {
    throw Error("no such golden");
  }
  return *found;
}

fs::path scratch_file(std::string_view name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

fs::path scratch_file(std::string_view name, ByteView content) {
  fs::path path = scratch_file(name);
  fs::remove(path);  // some file systems write a file out when it is overwritten
  std::ofstream(path, std::ios::binary) << text_of(content);
  return path;
}

std::vector<Bytes> split_parts(ByteView input) {
  std::vector<Bytes> parts;
  for (ByteCursor cursor(input); cursor.left() >= sizeof(std::uint32_t);) {
    const std::size_t size = cursor.number<std::uint32_t>();
    const ByteView part = cursor.take(std::min(size, cursor.left()));
    parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

Bytes join_parts(const std::vector<Bytes>& parts) {
  const Bytes counted = pack(parts);
  return {counted.begin() + sizeof(std::uint32_t), counted.end()};
}

}  // namespace lockstep::fuzz
