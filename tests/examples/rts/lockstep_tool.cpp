#include <lockstep/command_line.h>

#include "lockstep_rules.h"

int main(int argc, char** argv) { return run_command_line(lockstep::GameOf<Rts>{}, argc, argv); }
