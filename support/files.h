// Whole-file input and output. Failures throw InputError, naming the file and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace paag {

// Refuses a file of more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, size_t limit = size_t{1} << 31);

// Replaces the file in one step, so that a failure leaves what was there.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Refuses a path that write_file could not write, before a long job depends on it.
void check_writable(const std::filesystem::path& path);

}  // namespace paag
