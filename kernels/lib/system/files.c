// newlib's file calls. The three standard streams are the only files.

#include <errno.h>
#include <reent.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

#include "machine.h"

static int fail(struct _reent* state, int error) {
  state->_errno = error;
  return -1;
}

static bool is_standard(int file) { return file >= STDIN_FILENO && file <= STDERR_FILENO; }

_ssize_t _read_r(struct _reent* state, int file, void* bytes, size_t count) {
  if (file != STDIN_FILENO) return fail(state, EBADF);
  return host_call(PAAG_HOST_READ, (uintptr_t)bytes, count);
}

_ssize_t _write_r(struct _reent* state, int file, const void* bytes, size_t count) {
  if (file != STDOUT_FILENO && file != STDERR_FILENO) return fail(state, EBADF);
  return host_call(file == STDOUT_FILENO ? PAAG_HOST_WRITE_OUT : PAAG_HOST_WRITE_ERR,
                   (uintptr_t)bytes, count);
}

int _close_r(struct _reent* state, int file) { return is_standard(file) ? 0 : fail(state, EBADF); }

int _fstat_r(struct _reent* state, int file, struct stat* status) {
  if (!is_standard(file)) return fail(state, EBADF);
  *status = (struct stat){.st_mode = S_IFIFO};
  return 0;
}

int _isatty_r(struct _reent* state, int file) {
  state->_errno = is_standard(file) ? ENOTTY : EBADF;
  return 0;
}

int isatty(int file) { return _isatty_r(_REENT, file); }

_off_t _lseek_r(struct _reent* state, int file, _off_t offset, int origin) {
  return fail(state, is_standard(file) ? ESPIPE : EBADF);
}

int _open_r(struct _reent* state, const char* path, int flags, int mode) {
  return fail(state, ENOSYS);
}

int _stat_r(struct _reent* state, const char* path, struct stat* status) {
  return fail(state, ENOSYS);
}

int _unlink_r(struct _reent* state, const char* path) { return fail(state, ENOSYS); }

int _rename_r(struct _reent* state, const char* from, const char* to) {
  return fail(state, ENOSYS);
}
