#include "support/installation.h"

#include <dlfcn.h>
#include <link.h>

#include "support/error.h"

namespace paag {
namespace {

std::filesystem::path find_folder() {
  Dl_info symbol;
  link_map* file = nullptr;
  PAAG_CHECK(dladdr1(reinterpret_cast<void*>(&find_folder), &symbol,
                     reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) != 0);
  const bool is_program = *file->l_name == '\0';
  return std::filesystem::weakly_canonical(is_program ? "/proc/self/exe" : file->l_name)
      .parent_path()
      .parent_path();
}

// Found at once: a library may be loaded by a relative path, and the process then change folder.
const std::filesystem::path kFolder = find_folder();

}  // namespace

const std::filesystem::path& installation_folder() { return kFolder; }

}  // namespace paag
