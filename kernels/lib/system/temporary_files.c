// The files that tmpfile and tmpnam name. They live in the heap.

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/lock.h>

#include "files.h"

typedef struct File {
  struct File* next;
  char* bytes;
  size_t size, room;
  int users;  // the name, and each descriptor
  char name[];
} File;

typedef struct {
  File* file;
  size_t position;
  int flags;
} Descriptor;

enum { kFirstDescriptor = 3 };

static _LOCK_T lock;
static File* named;
static Descriptor descriptors[FOPEN_MAX];

// Each of these gives its result, or minus an error's number.

static File** find(const char* path) {
  File** link = &named;
  while (*link != NULL && strcmp((*link)->name, path) != 0) link = &(*link)->next;
  return link;
}

static void let_go(File* file) {
  if (--file->users > 0) return;
  free(file->bytes);
  free(file);
}

static int open_file(const char* path, int flags) {
  Descriptor* spare = descriptors;
  while (spare < descriptors + FOPEN_MAX && spare->file != NULL) spare++;
  if (spare == descriptors + FOPEN_MAX) return -EMFILE;
  File** link = find(path);
  if (*link != NULL && (flags & O_CREAT) && (flags & O_EXCL)) return -EEXIST;
  if (*link == NULL) {
    if (!(flags & O_CREAT)) return -ENOENT;
    if ((*link = calloc(1, sizeof(File) + strlen(path) + 1)) == NULL) return -ENOSPC;
    strcpy((*link)->name, path);
    (*link)->users = 1;
  }
  if (flags & O_TRUNC) (*link)->size = 0;
  (*link)->users++;
  *spare = (Descriptor){*link, 0, flags};
  return kFirstDescriptor + (spare - descriptors);
}

static int remove_file(const char* path) {
  File **link = find(path), *file = *link;
  if (file == NULL) return -ENOENT;
  *link = file->next;
  let_go(file);
  return 0;
}

static int read_file(Descriptor* open, void* bytes, size_t count) {
  if ((open->flags & O_ACCMODE) == O_WRONLY) return -EBADF;
  const size_t left = open->position < open->file->size ? open->file->size - open->position : 0;
  if (count > left) count = left;
  memcpy(bytes, open->file->bytes + open->position, count);
  open->position += count;
  return count;
}

static int write_file(Descriptor* open, const void* bytes, size_t count) {
  File* file = open->file;
  if ((open->flags & O_ACCMODE) == O_RDONLY) return -EBADF;
  if (open->flags & O_APPEND) open->position = file->size;
  if (count > INT32_MAX - open->position) return -EFBIG;
  const size_t end = open->position + count;
  if (end > file->room) {
    char* larger = realloc(file->bytes, end + end / 2);
    if (larger == NULL) return -ENOSPC;
    file->bytes = larger, file->room = end + end / 2;
  }
  if (open->position > file->size) memset(file->bytes + file->size, 0, open->position - file->size);
  memcpy(file->bytes + open->position, bytes, count);
  if (end > file->size) file->size = end;
  open->position = end;
  return count;
}

static int seek(Descriptor* open, int offset, int origin) {
  const size_t from = origin == SEEK_SET   ? 0
                      : origin == SEEK_CUR ? open->position
                                           : open->file->size;
  if (from + offset > INT32_MAX) return -EINVAL;
  return open->position = from + offset;
}

static int on_descriptor(enum FileCall call, int number, void* bytes, int count) {
  const unsigned index = number - kFirstDescriptor;
  if (index >= FOPEN_MAX || descriptors[index].file == NULL) return -EBADF;
  Descriptor* open = &descriptors[index];
  switch (call) {
    case FILE_READ:
      return read_file(open, bytes, count);
    case FILE_WRITE:
      return write_file(open, bytes, count);
    case FILE_SIZE:
      return open->file->size;
    case FILE_CLOSE:
      let_go(open->file);
      open->file = NULL;
      return 0;
    default:
      return seek(open, count, call - FILE_SEEK);
  }
}

static int finish(struct _reent* state, int result) {
  __paag_unlock(&lock);
  return result < 0 ? fail(state, -result) : result;
}

int __paag_file_call(struct _reent* state, enum FileCall call, int file, void* bytes, int count) {
  __paag_lock(&lock);
  return finish(state, on_descriptor(call, file, bytes, count));
}

// This is how tmpnam begins a name for process 1. Any other file would seem to have been written,
// and be gone after the run.
static int is_temporary(const char* path) { return strncmp(path, "/tmp/t1.", 8) == 0; }

int _open_r(struct _reent* state, const char* path, int flags, int mode) {
  if (!is_temporary(path)) return fail(state, ENOSYS);
  __paag_lock(&lock);
  return finish(state, open_file(path, flags));
}

int _unlink_r(struct _reent* state, const char* path) {
  if (!is_temporary(path)) return fail(state, ENOSYS);
  __paag_lock(&lock);
  return finish(state, remove_file(path));
}
