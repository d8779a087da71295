#include "support/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/error.h"
#include "support/text.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const char* action, const fs::path& path, int error) {
  throw InputError("cannot {} '{}': {}", action, path.string(), std::strerror(error));
}

// Returns 0 or the error number.
int write_in_place(const fs::path& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return errno;
  const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && whole ? 0 : errno;
}

// It may be a file that others write to as well, which must be neither replaced nor emptied.
bool is_standard_output(const fs::path& path) { return path == "/dev/stdout"; }

// The file behind any symbolic links: renaming over a link would cut it.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) refuse("write", path, error.value());
  return target;
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing);
}

}  // namespace

std::string read_file(const fs::path& path, size_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) refuse("read", path, errno);
  const auto check_size = [&](size_t size) {
    if (size > limit) {
      throw InputError("'{}' is larger than {} bytes, the limit for a file of its kind",
                       path.string(), with_commas(limit));
    }
  };
  std::string bytes;
  std::error_code unsized;
  if (const auto size = fs::file_size(path, unsized); !unsized) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> chunk;
  while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse("read", path, errno);
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (is_standard_output(path)) {
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
    if (std::fflush(stdout) != 0 || !whole) refuse("write", path, errno);
    return;
  }
  if (is_device_or_pipe(path)) {
    if (const int error = write_in_place(path, bytes)) refuse("write", path, error);
    return;
  }
  const fs::path target = resolved(path);
  const fs::path draft = target.parent_path() / fmt::format(".paag-{}.tmp", gettid());
  int error = write_in_place(draft, bytes);
  std::error_code ignored;
  if (const auto old = fs::status(target, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (error == 0 && std::rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) {
    fs::remove(draft, ignored);
    refuse("write", path, error);
  }
}

void check_writable(const fs::path& path) {
  if (is_standard_output(path) || is_device_or_pipe(path)) return;
  const fs::path target = resolved(path);
  if (fs::is_directory(target)) refuse("write", path, EISDIR);
  if (access((target.parent_path() / ".").c_str(), W_OK) != 0) refuse("write", path, errno);
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) refuse("write", path, errno);
}

}  // namespace paag
