#pragma once

// The HTML, CSS and JavaScript of the viewer and the reports, with a game's skin on top.

#include <optional>
#include <span>
#include <string_view>

#include "core/contract/game.h"
#include "tools/app/viewer/embedded_files.h"

namespace lockstep {

/// A `Game` that also derives from this registers a skin: files that are served beside the
/// viewer's own, or in their place. Its `skin.js` exports the `Skin` of page/types.js.
class HasSkin {
 public:
  virtual ~HasSkin() = default;

  /// Returns the skin's files, which must live as long as the program.
  [[nodiscard]] virtual std::span<const EmbeddedFile> skin_files() const = 0;
};

/// Finds a file of the page by its name: in the game's skin first, and then among the viewer's.
class PageFiles {
 public:
  /// Without a skin.
  PageFiles() = default;
  explicit PageFiles(const Game& game);

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

 private:
  std::span<const EmbeddedFile> skin_;
};

}  // namespace lockstep
