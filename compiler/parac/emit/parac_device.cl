// As in the C that it came from, each operation is rounded by itself.
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// Of pairs of bytes that were loaded as ushort.
#ifdef __ENDIAN_LITTLE__
#define FIRST_BYTES(pairs) ((pairs) & (ushort)0xff)
#define SECOND_BYTES(pairs) ((pairs) >> 8)
#else
#define FIRST_BYTES(pairs) ((pairs) >> 8)
#define SECOND_BYTES(pairs) ((pairs) & (ushort)0xff)
#endif

// Keeps the first fault for the host, which ends the program.
static __attribute__((noinline)) void report(int row, int column, int rows, int columns, int matrix,
                                             int line, __global int *fault) {
  if (atomic_cmpxchg(fault, 0, line) != 0) return;
  fault[1] = matrix;
  fault[2] = row;
  fault[3] = column;
  fault[4] = rows;
  fault[5] = columns;
}

static inline int index_of(int row, int column, int rows, int columns, int matrix, int line,
                           __global int *fault) {
  if ((uint)row < (uint)rows && (uint)column < (uint)columns) return row * columns + column;
  report(row, column, rows, columns, matrix, line, fault);
  return 0;
}

// A rectangle of iterations is (first row, end row, first column, end column). The frame is what
// lies in `range` around `inner`: the rows above, the rows below, then both sides row by row.
static inline int frame_size(int4 range, int4 inner) {
  return (range.y - range.x) * (range.w - range.z) - (inner.y - inner.x) * (inner.w - inner.z);
}

// Finds the frame's n-th iteration, and gives the column at which its run along the row ends.
static inline int find_in_frame(int n, int4 range, int4 inner, int *x, int *y) {
  const int width = range.w - range.z, height = inner.y - inner.x;
  const int in_whole_rows = (range.y - range.x - height) * width;
  const bool beside = n >= in_whole_rows;
  const int length = beside ? width - (inner.w - inner.z) : width;
  if (beside) n -= in_whole_rows;
  const int row = n / length;
  *x = (beside ? inner.x : range.x) + row;
  *y = range.z + n - row * length;
  if (!beside && *x >= inner.x) *x += height;
  if (beside && *y < inner.z) return inner.z;
  if (beside) *y += inner.w - inner.z;
  return range.w;
}

// Where this work-group's share of `count` things starts, or the next group's.
static inline int share_of(int count, int next) {
  const int groups = get_num_groups(0), group = get_group_id(0) + next, each = count / groups;
  return group * each + min(group, count - each * groups);
}
