/* The lock behind newlib's heap and streams. All zeros is a free lock. */
#ifndef __SYS_LOCK_H__
#define __SYS_LOCK_H__

#include <_ansi.h>

_BEGIN_STD_C

typedef struct {
  unsigned __next_ticket, __serving;
  unsigned __owner, __depth;
} _LOCK_T, _LOCK_RECURSIVE_T;

/* A holder may take the lock again. __paag_try_lock gives 0 if it took the lock. */
void __paag_lock(_LOCK_T*), __paag_unlock(_LOCK_T*);
int __paag_try_lock(_LOCK_T*);

#define __LOCK_INIT(storage, lock) storage _LOCK_T lock
#define __lock_init(lock) ((void)__builtin_memset(&(lock), 0, sizeof(_LOCK_T)))
#define __lock_close(lock) ((void)0)
#define __lock_acquire(lock) __paag_lock(&(lock))
#define __lock_try_acquire(lock) __paag_try_lock(&(lock))
#define __lock_release(lock) __paag_unlock(&(lock))

#define __LOCK_INIT_RECURSIVE __LOCK_INIT
#define __lock_init_recursive __lock_init
#define __lock_close_recursive __lock_close
#define __lock_acquire_recursive __lock_acquire
#define __lock_try_acquire_recursive __lock_try_acquire
#define __lock_release_recursive __lock_release

_END_STD_C

#endif
