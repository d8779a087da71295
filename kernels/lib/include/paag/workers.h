/* A part of <paag.h>: launches, and where a worker is. */

enum paag_mode { PAAG_DEFAULT_MODE, PAAG_SIMD, PAAG_MIMD };

/* What one rectangle of PEs runs. Every field but the first may be left 0. */
typedef struct {
  void (*entry)(void*);
  void* argument;
  int row, col;        /* the north-west PE */
  int rows, cols;      /* 0: up to the array's edge */
  enum paag_mode mode; /* 0: that of --mode */
  int threads;         /* of each PE, in MIMD. 0: those of --threads */
} paag_partition;

/* Starts the partitions together, and returns when all have ended. Workers see what main stored
   before, and main sees afterwards what they stored. Only serial code may launch. */
void paag_launch(const paag_partition* list, int count);

/* Launches body(arg) on the whole array. */
void paag_parallel(void (*body)(void*), void* arg);

/* For a program that a host library keeps running: answers the last job, and gives the next. */
uintptr_t paag_next_job(uintptr_t answer);

/* This worker's number in its partition (PEs row by row, then threads), and how many there are.
   In serial code, these counts and shapes are those that paag_parallel would give. */
__PAAG_INLINE int paag_id(void) { return __PAAG_CONSTANT("id"); }
__PAAG_INLINE int paag_count(void) { return __PAAG_CONSTANT("count"); }

/* This PE's position in its partition, and the partition's shape. */
__PAAG_INLINE int paag_row(void) { return __PAAG_CONSTANT("row"); }
__PAAG_INLINE int paag_col(void) { return __PAAG_CONSTANT("col"); }
__PAAG_INLINE int paag_rows(void) { return __PAAG_CONSTANT("rows"); }
__PAAG_INLINE int paag_cols(void) { return __PAAG_CONSTANT("cols"); }

/* This worker's number in its PE, and how many each PE has. */
__PAAG_INLINE int paag_thread(void) { return __PAAG_CONSTANT("thread"); }
__PAAG_INLINE int paag_threads(void) { return __PAAG_CONSTANT("threads"); }

__PAAG_INLINE enum paag_mode paag_current_mode(void) {
  int __mode;
  __asm__ __volatile__("rds %0, mode" : "=r"(__mode));
  return (enum paag_mode)__mode;
}

/* A rectangle of PEs, often just one, in the coordinates of the whole array. */
typedef struct {
  uint32_t bits;
} paag_place;

__PAAG_INLINE int paag_place_col(paag_place __p) { return (int)(__p.bits & 63); }
__PAAG_INLINE int paag_place_row(paag_place __p) { return (int)(__p.bits >> 6 & 63); }
__PAAG_INLINE int paag_place_cols(paag_place __p) { return (int)(__p.bits >> 12 & 63) + 1; }
__PAAG_INLINE int paag_place_rows(paag_place __p) { return (int)(__p.bits >> 18 & 63) + 1; }

__PAAG_INLINE paag_place __paag_place_of(uint32_t __bits) {
  paag_place __place;
  __place.bits = __bits;
  return __place;
}

__PAAG_INLINE paag_place paag_here(void) {
  return __paag_place_of((uint32_t)__PAAG_CONSTANT("place"));
}

__PAAG_INLINE paag_place paag_array(void) {
  return __paag_place_of((uint32_t)__PAAG_CONSTANT("array"));
}

void __paag_refuse_place(int, int, int, int) __attribute__((__noreturn__, __cold__));

/* Numbers that no array has are refused here; a place that is off this array, where it is used. */
__PAAG_INLINE paag_place paag_rectangle(int __row, int __col, int __rows, int __cols) {
  const uint32_t __r = (uint32_t)__row, __more_rows = (uint32_t)__rows - 1;
  const uint32_t __c = (uint32_t)__col, __more_cols = (uint32_t)__cols - 1;
  if ((__r | __c | __more_rows | __more_cols) > 63) {
    __paag_refuse_place(__row, __col, __rows, __cols);
  }
  return __paag_place_of(__c | __r << 6 | __more_cols << 12 | __more_rows << 18);
}

__PAAG_INLINE paag_place paag_pe(int __row, int __col) {
  return paag_rectangle(__row, __col, 1, 1);
}

/* As the two above, but counted from this partition's north-west PE, as paag_row() is. */
__PAAG_INLINE paag_place paag_peers(int __row, int __col, int __rows, int __cols) {
  return paag_rectangle(paag_place_row(paag_here()) - paag_row() + __row,
                        paag_place_col(paag_here()) - paag_col() + __col, __rows, __cols);
}

__PAAG_INLINE paag_place paag_peer(int __row, int __col) { return paag_peers(__row, __col, 1, 1); }
