// What device code and the host agree on: the ELF identity, the memory map, the special registers
// and the host calls. Both C and C++ include it; docs/isa.md explains each item.
#pragma once

enum {
  PAAG_ELF_MACHINE = 0x5041,
  PAAG_ISA_VERSION = 1,  // e_flags
};

enum {
  PAAG_TEXT_BASE = 0x10000,
  PAAG_TEXT_LIMIT = 0xfff000,  // a lane's position holds a 22-bit word address
  PAAG_PAGE_BYTES = 0x1000,    // writable data starts on a page of its own
  PAAG_HEAP_LIMIT = 0x70000000,
  PAAG_SCRATCHPAD_BASE = 0x70000000,
};

// Read with `rds`.
enum paag_special {
  PAAG_SPECIAL_ID,
  PAAG_SPECIAL_COUNT,
  PAAG_SPECIAL_ROW,
  PAAG_SPECIAL_COL,
  PAAG_SPECIAL_ROWS,
  PAAG_SPECIAL_COLS,
  PAAG_SPECIAL_MODE,
  PAAG_SPECIAL_ENTRY,
  PAAG_SPECIAL_ARGUMENT,
  PAAG_SPECIAL_STACK,
  PAAG_SPECIAL_CYCLE,
  PAAG_SPECIAL_CYCLE_HIGH,
  PAAG_SPECIAL_CLOCK_MHZ,
  PAAG_SPECIAL_THREAD,
  PAAG_SPECIAL_THREADS,
  PAAG_SPECIAL_WORKER,
  PAAG_SPECIAL_PLACE,
  PAAG_SPECIAL_ARRAY,
  PAAG_SPECIAL_SENDER,
  PAAG_SPECIAL_RESULT,
  PAAG_SPECIAL_SCRATCHPAD,
  PAAG_SPECIAL_END,
};

// The low bits of the third operand of `launch`, and the value of PAAG_SPECIAL_MODE.
enum paag_launch_mode { PAAG_LAUNCH_DEFAULT, PAAG_LAUNCH_SIMD, PAAG_LAUNCH_MIMD };

// The rest of that operand.
enum {
  PAAG_LAUNCH_THREADS_SHIFT = 2,
  PAAG_LAUNCH_MORE_FOLLOW = 1 << 6,
  PAAG_LAUNCH_HAS_PLACE = 1 << 7,
  PAAG_LAUNCH_PLACE_SHIFT = 8,
};

// A place has four such fields: from the lowest, column, row, columns - 1 and rows - 1.
enum { PAAG_PLACE_FIELD_BITS = 6 };

// The bits that `msg.poll` gives.
enum { PAAG_POLL_CAN_RECEIVE = 1, PAAG_POLL_CAN_SEND = 2 };

// The first operand of `host`; b and c are the other two.
enum paag_host_call {
  PAAG_HOST_EXIT,       // ends the run with status b
  PAAG_HOST_ABORT,      // ends the run as a fault
  PAAG_HOST_READ,       // at most c bytes of standard input to address b; gives the count
  PAAG_HOST_WRITE_OUT,  // c bytes at address b to standard output; gives c
  PAAG_HOST_WRITE_ERR,  // the same, to standard error
  PAAG_HOST_GROW_HEAP,  // b more bytes of zeroed heap; gives their address (64-aligned), or 0
  PAAG_HOST_NEXT_JOB,   // answers a host library's last job with b; gives its next
};
