// Text files as users save them: their lines, fields and numbers.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace paag::workloads {

using Fields = std::vector<std::string_view>;

// Gives each line without a byte-order mark or an end of either kind, and "FILE:LINE" to begin a
// refusal with. Throws InputError.
void for_each_line(const std::filesystem::path& path,
                   const std::function<void(std::string_view line, std::string_view where)>& take);

// Parted by semicolons, else by commas, else by runs of blanks, but not within quotes.
Fields split_fields(std::string_view line);

// Whether they are all empty, or a comment that starts with #.
bool has_no_data(const Fields& fields);

// Whether it is a word. What begins as a number does is none, so that a bad first row is refused
// and not dropped.
bool is_heading(std::string_view field);

// A finite number that is all of `text`. Throws InputError, which begins with `where`.
double parse_number(std::string_view text, std::string_view where);

}  // namespace paag::workloads
