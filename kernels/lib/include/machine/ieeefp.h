/* The floating-point formats. */
#ifndef __IEEE_LITTLE_ENDIAN
#define __IEEE_LITTLE_ENDIAN

/* newlib's newer float functions compute in double, which is software here. */
#define __OBSOLETE_MATH 1

#endif
