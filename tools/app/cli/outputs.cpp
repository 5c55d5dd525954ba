#include "tools/app/cli/outputs.h"

#include <fmt/format.h>

#include <cstdlib>

#include "tools/app/cli/standard_streams.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

bool is_protected(FileKind kind) {
  return kind != FileKind::empty && kind != FileKind::report && kind != FileKind::one_line &&
         kind != FileKind::other;
}

void refuse_other_kind(FileKind kind, const fs::path& file) {
  const FileKind found = kind_of_file(file);
  if (found == FileKind::lfs_pointer) {
    throw Error(file.string() + ": is a Git LFS pointer; run `git lfs pull`, or delete it");
  }
  if (found != kind && is_protected(found)) {
    throw Error(fmt::format("{}: is {}, which is never replaced by {}; write to another file",
                            file.string(), describe(found), describe(kind)));
  }
}

bool same_output(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (is_report_stream(a) || is_report_stream(b)) {
    return is_report_stream(a) && is_report_stream(b);
  }
  return !fs::is_character_file(a, ignored) &&
         (fs::equivalent(a, b, ignored) || fs::weakly_canonical(end_of_links(a), ignored) ==
                                               fs::weakly_canonical(end_of_links(b), ignored));
}

}  // namespace

Destination destination_for(FileKind kind, fs::path path, bool force, Paths inputs) {
  Destination destination{std::move(path), force, std::move(inputs),
                          [kind](const fs::path& file) { refuse_other_kind(kind, file); }};
  if (is_report_stream(destination.path)) {
    destination.descriptor = report_descriptor();
  }
  return destination;
}

Destination output_of(const Invocation& invocation, FileKind kind, Paths inputs) {
  return destination_for(kind, invocation.text("--output").value_or(""), invocation.has("--force"),
                         std::move(inputs));
}

void open_report(std::optional<OutputFile>& file, const Invocation& invocation,
                 const std::string& option, std::string_view extension, const Paths& inputs) {
  const std::optional<std::string> path = invocation.text(option);
  if (!path) {
    return;
  }
  Destination destination = destination_for(FileKind::report, *path, true, inputs);
  // GitHub Actions collects a step's summary in this file, so other commands may have written to
  // it.
  const char* summary = std::getenv("GITHUB_STEP_SUMMARY");  // NOLINT(concurrency-mt-unsafe)
  if (option == "--markdown" && summary != nullptr && *path == summary) {
    destination.append = true;
  }
  destination.before_replacing = [option, extension](const fs::path& existing) {
    const FileKind found = kind_of_file(existing);
    const bool placeholder = found == FileKind::one_line && existing.extension() == extension;
    if (found != FileKind::report && found != FileKind::empty && !placeholder) {
      throw Error(
          fmt::format("{} {}: is {}, and a report replaces only an earlier report; name "
                      "another file for it",
                      option, existing.string(), describe(found)));
    }
  };
  file.emplace(std::move(destination));
}

void share_out_streams(const Invocation& invocation) {
  std::vector<std::pair<std::string, fs::path>> outputs;
  for (const char* option : {"--output", "--html", "--markdown", "--junit"}) {
    const std::string path = invocation.text(option).value_or("");
    if (path.empty()) {
      continue;
    }
    for (const auto& [earlier, earlier_path] : outputs) {
      if (same_output(earlier_path, path)) {
        throw Error(
            fmt::format("{} and {} both write {}; give each its own file", earlier, option, path));
      }
    }
    if (is_report_stream(path) && invocation.has("--json")) {
      throw Error(
          fmt::format("--json and {} both write to stdout; give {} a file", option, option));
    }
    outputs.emplace_back(option, path);
  }
  for (const auto& [option, path] : outputs) {
    if (option != "--markdown" && is_report_stream(path)) {  // Markdown mixes well with text
      print_to_stderr();
    }
  }
}

}  // namespace lockstep
