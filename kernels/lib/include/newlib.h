/* How newlib is configured for the array. */
#ifndef __NEWLIB_H__
#define __NEWLIB_H__ 1

#include <_newlib_version.h>

/* Each worker has its own errno, streams and conversion buffers; exit handlers are shared. */
#define __DYNAMIC_REENT__ 1
#define _REENT_GLOBAL_ATEXIT 1
#define _ATEXIT_DYNAMIC_ALLOC 1

#define _WANT_IO_C99_FORMATS 1
#define _WANT_IO_LONG_LONG 1
#define _FVWRITE_IN_STREAMIO 1
#define _WIDE_ORIENT 1
#define _MB_CAPABLE 1
#define _MB_LEN_MAX 8

/* printf gathers its bytes on the stack, so that an unbuffered stream gets them in one write. */
#define _UNBUF_STREAM_OPT 1

#define _HAVE_LONG_DOUBLE 1
#define _LDBL_EQ_DBL 1

/* Mathematical functions report errors by their results alone, as the instructions do. */
#define _IEEE_LIBM 1

#define _POSIX_TIMERS 1
#define _POSIX_MONOTONIC_CLOCK 1

#endif
