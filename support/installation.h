// Where PAAG's own files are.
#pragma once

#include <filesystem>

namespace paag {

// The folder of bin/, lib/, share/ and sysroot/, built or installed: the one above the program or
// shared library that asks.
const std::filesystem::path& installation_folder();

}  // namespace paag
