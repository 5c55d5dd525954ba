// The network: a TCP connection between two peers on this machine. A failure ends the program.

#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

/// What a peer sends to each other peer, once a tick.
typedef struct Packet {
  int32_t input;
  int32_t hashed_tick;  ///< negative while there is none
  uint64_t hash;
} Packet;

static inline void require(bool holds, const char* what) {
  if (!holds) {
    perror(what);
    _exit(2);
  }
}

/// Connects two sockets through a port that the system picks.
static inline void connect_pair(int* one, int* other) {
  struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  struct sockaddr* address = (struct sockaddr*)&place;
  socklen_t size = sizeof place;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  require(bind(listener, address, size) == 0 && listen(listener, 1) == 0 &&
              getsockname(listener, address, &size) == 0,
          "peers: cannot listen on 127.0.0.1");
  *one = socket(AF_INET, SOCK_STREAM, 0);
  require(connect(*one, address, size) == 0, "peers: cannot connect");
  *other = accept(listener, NULL, NULL);
  const int on = 1;
  require(setsockopt(*one, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
              setsockopt(*other, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0,
          "peers: cannot accept");
  close(listener);
}

static inline void send_packet(int connection, Packet packet) {
  require(send(connection, &packet, sizeof packet, 0) == sizeof packet, "peers: cannot send");
}

static inline Packet receive_packet(int connection) {
  Packet packet;
  require(recv(connection, &packet, sizeof packet, MSG_WAITALL) == sizeof packet,
          "peers: cannot receive");
  return packet;
}
