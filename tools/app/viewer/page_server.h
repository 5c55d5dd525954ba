#pragma once

#include <kj/compat/http.h>

#include <cstdint>
#include <functional>
#include <string>

#include "tools/app/viewer/page_files.h"

namespace lockstep::viewer {

inline constexpr std::size_t max_message_bytes = 1024;  ///< bytes, from a page

/// Serves the viewer's page on the loopback interface, and hands over the WebSocket of each tab.
/// It answers only under a random token, to a loopback host name, and to no other site's pages.
class PageServer final : kj::HttpService {
 public:
  /// Talks to one tab until it goes away.
  using TabHandler = std::function<kj::Promise<void>(kj::WebSocket&)>;

  /// Takes the port, or any free one for 0. The address shows the file `front_page`. Throws
  /// `Error`.
  PageServer(kj::AsyncIoContext& io, std::uint16_t port, PageFiles files, std::string front_page);

  /// Returns the page's URL, including the token.
  [[nodiscard]] std::string address();

  /// Serves until the promise is dropped.
  kj::Promise<void> serve(TabHandler on_tab);

 private:
  kj::Promise<void> request(kj::HttpMethod method, kj::StringPtr url,
                            const kj::HttpHeaders& headers, kj::AsyncInputStream& body,
                            Response& response) override;
  [[nodiscard]] bool comes_from_our_page(const kj::HttpHeaders& headers) const;
  kj::Promise<void> send_file(std::string_view name, Response& response);

  kj::Timer& timer_;
  kj::HttpHeaderId origin_;
  kj::Own<kj::HttpHeaderTable> table_;
  kj::Own<kj::ConnectionReceiver> listener_;
  std::string root_;  ///< `/TOKEN/`
  PageFiles files_;
  std::string front_page_;
  TabHandler on_tab_;
  int tabs_ = 0;
};

/// Receives a tab's next message. It is empty if the tab closed or sent something other than text,
/// and the promise is rejected if it is too long. A rate limit keeps a flood from blocking other
/// work.
kj::Promise<std::string> next_message(kj::WebSocket& socket, kj::Timer& timer);

}  // namespace lockstep::viewer
