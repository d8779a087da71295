// Keeps the optimiser from working a test's answer out, so that the generated code has to.
#pragma once

#include <stdint.h>

#define OPAQUE __attribute__((noinline, weak))

OPAQUE int hide(int value) { return value; }
OPAQUE uintptr_t hide_address(const void* address) { return (uintptr_t)address; }
