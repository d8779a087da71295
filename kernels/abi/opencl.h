// What the OpenCL driver, its compiler and the code on the array agree on. C, C++ and OpenCL C
// include it.
//
// A launch's work-items are cut into pieces, which are boxes in the index space. A worker runs one
// piece at a time, as loops over its items.
#pragma once

// How a kernel's work may be cut.
enum opencl_cutting {
  OPENCL_WHOLE_GROUPS,   // it has barriers or local memory: a piece is a work-group
  OPENCL_WITHIN_GROUPS,  // it asks for group or local ids: a piece lies in one group
  OPENCL_ANYWHERE,
};

// What a kernel can ask about its piece. Those that are 3 apart have a value for each dimension.
enum opencl_value {
  OPENCL_GLOBAL_SIZE = 0,
  OPENCL_LOCAL_SIZE = 3,
  OPENCL_GROUP_COUNT = 6,
  OPENCL_GLOBAL_OFFSET = 9,
  OPENCL_DIMENSIONS = 12,
  OPENCL_PRINT_BUFFER,
  OPENCL_LAUNCH_VALUES,  // the host gives those above, and a worker works out the rest

  OPENCL_GROUP_ID = OPENCL_LAUNCH_VALUES,
  OPENCL_FIRST_LOCAL_ID = OPENCL_GROUP_ID + 3,
  OPENCL_FIRST_GLOBAL_ID = OPENCL_FIRST_LOCAL_ID + 3,
  OPENCL_ITEMS = OPENCL_FIRST_GLOBAL_ID + 3,  // never 0
  OPENCL_STEP = OPENCL_ITEMS + 3,             // in dimension 0, from one of its items to the next
  OPENCL_LOCAL_MEMORY,
  OPENCL_SAVED_MEMORY,  // for what each item keeps across a barrier
  OPENCL_EVENTS,        // of asynchronous copies
  OPENCL_VALUES,
};

// Memory of which each worker has its own, in its scratchpad or in the heap.
typedef struct {
  unsigned address;
  unsigned step_by_thread;
  unsigned step_by_worker;
} OpenclArea;

typedef struct {
  unsigned entry;  // first, for kernels/opencl/resident.s
  unsigned next_piece;
  unsigned piece_count;
  unsigned lanes;      // neighbouring workers that share a piece, and take its items in turn
  unsigned pieces[3];  // along each dimension
  unsigned cuts[3];    // the pieces of one group
  unsigned extent[3];  // the items of one piece, but for the last of a group or of all
  unsigned values[OPENCL_LAUNCH_VALUES];
  OpenclArea local_memory;
  OpenclArea saved_memory;
} OpenclLaunch;

// The kernel's arguments follow the launch.
enum { OPENCL_ARGUMENTS_OFFSET = 256 };

// The print buffer is a count of the words used, then for each call of printf: the address of its
// format, that of a string with a letter for each value, and the values. A vector is its elements.
enum { OPENCL_PRINT_WORDS = 1 << 18 };
enum opencl_print_letter {
  OPENCL_PRINT_WORD = 'w',
  OPENCL_PRINT_LONG = 'l',  // two words
  OPENCL_PRINT_FLOAT = 'f',
  OPENCL_PRINT_DOUBLE = 'd',  // two words
};
