#include "replayer/audit/provocation.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <iterator>
#include <sstream>

namespace lockstep {

std::string_view preloaded_library();  // preload.c, as a shared library

namespace {

/// Adds an item to a list that the child would otherwise get as it is.
void add_to_list(std::map<std::string, std::string>& environment, const std::string& name,
                 const std::string& item) {
  const char* inherited = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): never set
  std::string& list =
      environment.try_emplace(name, inherited != nullptr ? inherited : "").first->second;
  list += (list.empty() ? "" : ":") + item;
}

}  // namespace

std::string path_for_children(int descriptor) {
  return fmt::format("/proc/{}/fd/{}", std::filesystem::read_symlink("/proc/self").string(),
                     descriptor);
}

RunConditions provoked(Provocation provocation) {
  RunConditions conditions = controlled_conditions();
  switch (provocation) {
    case Provocation::heap: conditions.heap_fill = other_heap_fill; break;
    case Provocation::addresses: conditions.is_heap_shuffled = true; break;
    case Provocation::libm: conditions.nudged = "*"; break;
  }
  return conditions;
}

PreloadedLibrary::PreloadedLibrary() : library_(memfd_create("lockstep-preload", MFD_CLOEXEC)) {
  const std::string_view bytes = preloaded_library();
  if (::write(library_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    close(library_);
    throw Error("cannot make a file in memory: " + std::generic_category().message(errno));
  }
}

PreloadedLibrary::~PreloadedLibrary() { close(library_); }

void PreloadedLibrary::apply(const RunConditions& conditions,
                             std::map<std::string, std::string>& environment,
                             Addresses& addresses) const {
  addresses = conditions.addresses;
  if (conditions.heap_fill) {
    environment["MALLOC_PERTURB_"] = fmt::format("{}", *conditions.heap_fill ^ 0xFFU);
  }
  if (conditions.heap_fill && !conditions.keeps_heap_cache) {
    add_to_list(environment, "GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
  }
  if (conditions.is_heap_shuffled || !conditions.nudged.empty()) {
    add_to_list(environment, "LD_PRELOAD", path_for_children(library_));
    add_to_list(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    environment["LOCKSTEP_PRELOAD_NOTES"] = path_for_children(notes_.descriptor());
    environment["LOCKSTEP_NUDGE"] = conditions.nudged;
    environment["LOCKSTEP_SHUFFLE_HEAP"] = conditions.is_heap_shuffled ? "1" : "";
  }
}

std::set<std::string> PreloadedLibrary::nudged_functions() const {
  const Bytes bytes = notes_.read(0, notes_.size());
  std::istringstream words(std::string(bytes.begin(), bytes.end()));
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace lockstep
