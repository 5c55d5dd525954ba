#include "recorder/heartbeat.h"

namespace lockstep {
namespace {

Heartbeat own_heartbeat = 0;
Heartbeat* heartbeat_in_use = &own_heartbeat;

}  // namespace

Heartbeat& process_heartbeat() { return *heartbeat_in_use; }

void use_heartbeat(Heartbeat& heartbeat) { heartbeat_in_use = &heartbeat; }

}  // namespace lockstep
