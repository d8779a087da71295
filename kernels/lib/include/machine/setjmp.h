/* A jmp_buf holds r32 to r55, fp, tp, sp and lr. */
#define _JBLEN 28
typedef int jmp_buf[_JBLEN];
