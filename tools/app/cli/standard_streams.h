#pragma once

// Keeps the process's stdout for reports, whatever the game prints and whatever was left closed.

#include <filesystem>
#include <string_view>

namespace lockstep {

/// Opens /dev/null on each standard descriptor that is closed, so that no file gets its number.
/// Writing to a stdout that was closed still fails.
void fill_closed_streams();

/// While it lives, what the game prints goes to stderr, and only `print` reaches the real stdout.
class ReservedStdout {
 public:
  /// With `for_good`, that also holds for what the game prints as the process exits.
  explicit ReservedStdout(bool for_good);
  ReservedStdout(const ReservedStdout&) = delete;
  ReservedStdout& operator=(const ReservedStdout&) = delete;
  ~ReservedStdout();

 private:
  bool for_good_;
};

/// Returns the descriptor of the real stdout.
int report_descriptor();

/// Whether `path` is the real stdout: a name such as /dev/stdout, or the file that it goes to.
bool is_report_stream(const std::filesystem::path& path);

/// Writes to the real stdout. Throws `Error` when that fails.
void print(std::string_view text);

/// From now on `print` writes to stderr, since an output file has stdout.
void print_to_stderr();

}  // namespace lockstep
