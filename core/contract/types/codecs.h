#pragma once

// Everything that lets state hold more than plain structs. docs/reference/state.md lists it.

#include "core/contract/types/list_codecs.h"
#include "core/contract/types/map_codecs.h"
#include "core/contract/types/pointer_codecs.h"
#include "core/contract/types/record_codecs.h"
