#include "runtime/device/console.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace paag {
namespace {

constexpr size_t kLongestHeldLine = 64 * size_t{kKiB};

}  // namespace

void Console::emit(Stream stream, std::string_view text) {
  if (stream == Stream::Error) std::fflush(output_);
  std::fwrite(text.data(), 1, text.size(), stream == Stream::Output ? output_ : error_);
}

void Console::write(int worker, Stream stream, std::string_view text) {
  if (worker == kSerial) return emit(stream, text);
  std::string& held = unfinished_[{worker, stream}];
  const size_t whole = text.rfind('\n') + 1;  // 0 if there is none
  held += text.substr(0, whole);
  if (whole != 0 || held.size() > kLongestHeldLine) emit(stream, std::exchange(held, {}));
  held += text.substr(whole);
}

void Console::launch_ended() {
  for (const auto& [writer, text] : std::exchange(unfinished_, {})) emit(writer.second, text);
}

// A pipe gives its bytes in pieces of any size. Only a whole buffer, or the rest of the input,
// makes the cycles the same in every run; a terminal has to make do with lines.
size_t Console::read(std::span<char> buffer) {
  std::fflush(output_);
  if (isatty(STDIN_FILENO) == 0) return std::fread(buffer.data(), 1, buffer.size(), stdin);
  return std::max<ssize_t>(::read(STDIN_FILENO, buffer.data(), buffer.size()), 0);
}

bool Console::keep_going(Cycle now) {
  std::fflush(output_);
  return !watcher_ || watcher_(now);
}

}  // namespace paag
