// newlib's file calls. Beyond the three standard streams there are only temporary files.

#include <errno.h>
#include <reent.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "machine.h"

static int on_file(struct _reent* state, enum FileCall call, int file, void* bytes, int count) {
  return __paag_file_call ? __paag_file_call(state, call, file, bytes, count) : fail(state, EBADF);
}

static bool is_standard(int file) { return file >= STDIN_FILENO && file <= STDERR_FILENO; }

// The host reaches memory alone, so a scratchpad's bytes go through the stack.
enum { RELAY_BYTES = 256 };

static bool in_scratchpad(const void* bytes) {
  return (uintptr_t)bytes - PAAG_SCRATCHPAD_BASE < READ_SPECIAL(scratchpad);
}

static __attribute__((noinline)) size_t read_to_scratchpad(void* bytes, size_t count) {
  char relay[RELAY_BYTES];
  count = host_call(PAAG_HOST_READ, (uintptr_t)relay, MIN(count, sizeof relay));
  memcpy(bytes, relay, count);
  return count;
}

static __attribute__((noinline)) size_t write_from_scratchpad(enum paag_host_call call,
                                                              const char* bytes, size_t count) {
  char relay[RELAY_BYTES];
  for (size_t done = 0; done < count; done += sizeof relay) {
    const size_t part = MIN(count - done, sizeof relay);
    host_call(call, (uintptr_t)memcpy(relay, bytes + done, part), part);
  }
  return count;
}

_ssize_t _read_r(struct _reent* state, int file, void* bytes, size_t count) {
  if (file != STDIN_FILENO) return on_file(state, FILE_READ, file, bytes, count);
  if (in_scratchpad(bytes)) return read_to_scratchpad(bytes, count);
  return host_call(PAAG_HOST_READ, (uintptr_t)bytes, count);
}

_ssize_t _write_r(struct _reent* state, int file, const void* bytes, size_t count) {
  if (file != STDOUT_FILENO && file != STDERR_FILENO) {
    return on_file(state, FILE_WRITE, file, (void*)bytes, count);
  }
  const enum paag_host_call call =
      file == STDOUT_FILENO ? PAAG_HOST_WRITE_OUT : PAAG_HOST_WRITE_ERR;
  if (in_scratchpad(bytes)) return write_from_scratchpad(call, bytes, count);
  return host_call(call, (uintptr_t)bytes, count);
}

int _close_r(struct _reent* state, int file) {
  return is_standard(file) ? 0 : on_file(state, FILE_CLOSE, file, NULL, 0);
}

int _fstat_r(struct _reent* state, int file, struct stat* status) {
  const int size = is_standard(file) ? 0 : on_file(state, FILE_SIZE, file, NULL, 0);
  if (size < 0) return -1;
  *status = (struct stat){.st_mode = is_standard(file) ? S_IFIFO : S_IFREG, .st_size = size};
  return 0;
}

int _isatty_r(struct _reent* state, int file) {
  state->_errno = is_standard(file) ? ENOTTY : EBADF;
  return 0;
}

int isatty(int file) { return _isatty_r(_REENT, file); }

_off_t _lseek_r(struct _reent* state, int file, _off_t offset, int origin) {
  if (is_standard(file)) return fail(state, ESPIPE);
  if (origin < SEEK_SET || origin > SEEK_END) return fail(state, EINVAL);
  return on_file(state, FILE_SEEK + origin, file, NULL, offset);
}

int _stat_r(struct _reent* state, const char* path, struct stat* status) {
  return fail(state, ENOSYS);
}

int _rename_r(struct _reent* state, const char* from, const char* to) {
  return fail(state, ENOSYS);
}
