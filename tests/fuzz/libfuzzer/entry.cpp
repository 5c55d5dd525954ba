// One libFuzzer program for all the targets. libFuzzer leaves alone what begins with two dashes:
//
//     fuzz --target=NAME --seeds=FOLDER     writes the target's seeds
//     fuzz --target=NAME [-OPTION...] FOLDER|FILE...

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets/target.h"

// NOLINTBEGIN(readability-identifier-naming, concurrency-mt-unsafe): libFuzzer's names and ways

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using namespace lockstep;

const fuzz::Target* target = nullptr;

std::string option(std::span<char*> arguments, std::string_view name) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(name)) {
      return std::string(argument.substr(name.size()));
    }
  }
  return {};
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  for (const Bytes& seed : target->seeds()) {
    std::ofstream(folder / std::to_string(hash_bytes(seed)), std::ios::binary)
        << fuzz::text_of(seed);
  }
}

void scramble(Bytes& bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 64);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const std::span arguments(*values, *count);
  const auto found =
      std::ranges::find(fuzz::targets, option(arguments, "--target="), &fuzz::Target::name);
  if (found == fuzz::targets.end()) {
    std::cerr << "Give --target=NAME; tools/dev/fuzz has the names.\n";
    std::exit(2);
  }
  target = &*found;
  if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
    write_seeds(folder);
    std::exit(0);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::is_accepted(*target, {data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  Bytes input(data, data + size);
  fuzz::Mutator mutator{{seed}, scramble};
  target->mutate(input, mutator);
  input.resize(std::min(input.size(), room));
  std::ranges::copy(input, data);
  return input.size();
}

// NOLINTEND(readability-identifier-naming, concurrency-mt-unsafe)
