#include "recorder/heartbeat.h"

namespace lockstep {
namespace {

thread_local Heartbeat own_heartbeat = 0;
Heartbeat* shared_heartbeat = nullptr;

}  // namespace

Heartbeat& process_heartbeat() {
  return shared_heartbeat != nullptr ? *shared_heartbeat : own_heartbeat;
}

void use_heartbeat(Heartbeat& heartbeat) { shared_heartbeat = &heartbeat; }

}  // namespace lockstep
