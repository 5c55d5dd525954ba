#include "tools/app/cli/file_kind.h"

#include <algorithm>
#include <array>

#include "recorder/container.h"
#include "replayer/text/text_file.h"
#include "replayer/traces/trace_lines.h"
#include "tools/app/scenario/toml_source.h"

namespace lockstep {
namespace {

/// A file of this kind begins with `start`, and has `mark` in its first bytes.
struct Signature {
  FileKind kind;
  std::string_view start;
  std::string_view mark{};
};

constexpr std::size_t signature_bytes = 512;
constexpr std::size_t max_placeholder_bytes = 100;
constexpr std::array signatures{
    Signature{FileKind::recording, recording_magic.substr(0, 6)},  // git may convert the rest
    Signature{FileKind::lfs_pointer, "version https://git-lfs"},
    Signature{FileKind::program, "\177ELF"},
    Signature{FileKind::program, "#!"},
    Signature{FileKind::summary, "Written by `accept`"},
    Signature{FileKind::summary, "# Written by `accept`"},
    Signature{FileKind::report, "<!doctype html>", "<title>Lockstep "},
    Signature{FileKind::report, "## ", " Lockstep "},
    Signature{FileKind::report, "<?xml ", "<testsuites"},
};

std::optional<FileKind> kind_of_toml(const std::filesystem::path& file) {
  try {
    const Value table = TomlSource().parse(read_text_file(file), file, "");
    const bool has_length = table.field("seconds") != nullptr || table.field("inputs") != nullptr ||
                            table.field("run") != nullptr;
    if (table != Value{Value::Record{}}) {
      return has_length ? FileKind::scenario : FileKind::level;
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the extension decides
  }
  return file.extension() == ".toml" ? std::optional(FileKind::scenario) : std::nullopt;
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& file) {
  const std::string head = InputFile(file).read(signature_bytes);
  if (head.empty()) {
    return FileKind::empty;
  }
  for (const Signature& signature : signatures) {
    if (head.starts_with(signature.start) && head.find(signature.mark) != std::string::npos) {
      return signature.kind;
    }
  }
  if (is_text_trace(file)) {
    return FileKind::trace;
  }
  if (const std::optional<FileKind> kind = kind_of_toml(file)) {
    return *kind;
  }
  if (file.extension() == ".replay") {
    return FileKind::recording;  // a damaged one
  }
  const bool one_line = head.size() <= max_placeholder_bytes && head.find('\n') >= head.size() - 1;
  return one_line ? FileKind::one_line : FileKind::other;
}

std::string_view describe(FileKind kind) {
  switch (kind) {
    case FileKind::recording: return "a recording";
    case FileKind::trace: return "a trace";
    case FileKind::lfs_pointer: return "a Git LFS pointer";
    case FileKind::scenario: return "a scenario";
    case FileKind::level: return "a level";
    case FileKind::program: return "a program";
    case FileKind::summary: return "a golden's summary";
    case FileKind::report: return "a report";
    case FileKind::empty:
    case FileKind::one_line:
    case FileKind::other: break;
  }
  return "another kind of file";
}

}  // namespace lockstep
