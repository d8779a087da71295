#include "traces/source_lines.h"

#include <llvm/ADT/StringExtras.h>

#include "support/byte_order_mark.h"
#include "support/error.h"
#include "support/files.h"
#include "support/types.h"

namespace paag {

std::vector<std::string> read_source_lines(const std::filesystem::path& path) try {
  constexpr size_t kMostBytes = 16 * size_t{kMiB};
  if (std::error_code missing; !is_regular_file(path, missing)) return {};
  const std::string file = read_file(path, kMostBytes);
  const llvm::StringRef text = without_byte_order_mark(file);
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text.rtrim(), '\n')) {
    lines.push_back(line.rtrim().str());
  }
  return lines;
} catch (const InputError&) {
  return {};
}

}  // namespace paag
