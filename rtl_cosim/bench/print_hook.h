// Standard output belongs to the simulated program, so Verilator prints through bridge.cpp.
#pragma once

int paag_printf(const char* format, ...);

#define VL_PRINTF paag_printf
#define VL_USER_STOP
