#include "tools/app/viewer/page_server.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "core/base/error.h"

namespace lockstep::viewer {
namespace {

constexpr int max_tabs = 16;
constexpr kj::Duration between_messages = 2 * kj::MILLISECONDS;
constexpr std::uint16_t policy_violation = 1008;

std::string random_token() {
  std::array<std::uint8_t, 16> bytes{};
  ensure(getentropy(bytes.data(), bytes.size()) == 0, "the system has random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Compares in constant time, so that a token cannot be guessed letter by letter.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  int difference = text.size() < secret.size() ? 1 : 0;
  for (std::size_t index = 0; index < std::min(text.size(), secret.size()); ++index) {
    difference |= text[index] ^ secret[index];
  }
  return difference == 0;
}

/// kj could do this, but it reports the cause of a failure only inside its exception's text.
kj::AutoCloseFd listen_on_loopback(std::uint16_t port) {
  kj::AutoCloseFd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const int on = 1;
  if (listener.get() < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
      bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener, SOMAXCONN) != 0) {
    throw Error(fmt::format("cannot listen on port {}: {}; give another --port, or leave it out",
                            port, std::generic_category().message(errno)));
  }
  return listener;
}

std::string_view view_of(const kj::Maybe<kj::StringPtr>& text) { return text.orDefault("").cStr(); }

const char* content_type_of(std::string_view name) {
  if (name.ends_with(".js")) {
    return "text/javascript; charset=utf-8";
  }
  return name.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8";
}

}  // namespace

PageServer::PageServer(kj::AsyncIoContext& io, std::uint16_t port, PageFiles files,
                       std::string front_page)
    : timer_(io.provider->getTimer()),
      root_(fmt::format("/{}/", random_token())),
      files_(files),
      front_page_(std::move(front_page)) {
  kj::HttpHeaderTable::Builder headers;
  origin_ = headers.add("Origin");
  table_ = headers.build();
  listener_ = io.lowLevelProvider->wrapListenSocketFd(listen_on_loopback(port));
}

std::string PageServer::address() {
  return fmt::format("http://127.0.0.1:{}{}", listener_->getPort(), root_);
}

kj::Promise<void> PageServer::serve(TabHandler on_tab) {
  on_tab_ = std::move(on_tab);
  auto server = kj::heap<kj::HttpServer>(timer_, *table_, static_cast<kj::HttpService&>(*this));
  kj::Promise<void> listening = server->listenHttp(*listener_);
  return listening.attach(std::move(server));
}

kj::Promise<void> PageServer::request(kj::HttpMethod method, kj::StringPtr url,
                                      const kj::HttpHeaders& headers,
                                      kj::AsyncInputStream& /*body*/, Response& response) {
  const std::string_view path = url.cStr();
  if (!comes_from_our_page(headers) || !starts_with_secret(path, root_)) {
    return response.sendError(403, "Forbidden", *table_);
  }
  if (method != kj::HttpMethod::GET && method != kj::HttpMethod::HEAD) {
    return response.sendError(405, "Method Not Allowed", *table_);
  }
  const std::string_view name = path.substr(root_.size(), path.find('?') - root_.size());
  if (name != "socket" || !headers.isWebSocket()) {
    return send_file(name.empty() ? front_page_ : name, response);
  }
  kj::Own<kj::WebSocket> socket = response.acceptWebSocket(kj::HttpHeaders(*table_));
  if (tabs_ == max_tabs) {
    kj::Promise<void> closed = socket->close(policy_violation, "too many tabs");
    return closed.attach(std::move(socket));
  }
  ++tabs_;
  // Whatever goes wrong with a tab ends that tab and nothing else.
  kj::Promise<void> talk = on_tab_(*socket).catch_([](kj::Exception&& /*failure*/) {});
  return talk.attach(std::move(socket), kj::defer([this] { --tabs_; }));
}

bool PageServer::comes_from_our_page(const kj::HttpHeaders& headers) const {
  // Any port will do, because a forwarded one differs from ours.
  const std::string_view host = view_of(headers.get(kj::HttpHeaderId::HOST));
  const std::string_view host_name = host.substr(0, host.find(':'));
  const std::string_view origin = view_of(headers.get(origin_));
  return (host_name == "127.0.0.1" || host_name == "localhost") &&
         (origin.empty() || origin == fmt::format("http://{}", host));
}

kj::Promise<void> PageServer::send_file(std::string_view name, Response& response) {
  const std::optional<std::string_view> text = files_.find(name);
  if (!text) {
    return response.sendError(404, "Not Found", *table_);
  }
  kj::HttpHeaders headers(*table_);
  headers.set(kj::HttpHeaderId::CONTENT_TYPE, content_type_of(name));
  headers.add("Cache-Control", "no-store");
  headers.add("Content-Security-Policy",
              "default-src 'self'; img-src data:; frame-ancestors 'none'");
  headers.add("Referrer-Policy", "no-referrer");
  headers.add("X-Content-Type-Options", "nosniff");
  kj::Own<kj::AsyncOutputStream> stream = response.send(200, "OK", headers, text->size());
  kj::Promise<void> written = stream->write(text->data(), text->size());
  return written.attach(std::move(stream));
}

kj::Promise<std::string> next_message(kj::WebSocket& socket, kj::Timer& timer) {
  return timer.afterDelay(between_messages)
      .then([&socket] { return socket.receive(max_message_bytes); })
      .then([](kj::WebSocket::Message&& message) {
        return std::string(message.is<kj::String>() ? message.get<kj::String>().cStr() : "");
      });
}

}  // namespace lockstep::viewer
