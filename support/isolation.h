// For libraries that crash, or never end, on some damaged files.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace paag {

// Calls `work` in a child process with no standard error. Gives what it returns; nothing if it
// crashes, throws or takes more than so many CPU seconds.
std::optional<std::string> try_in_child(unsigned seconds, const std::function<std::string()>& work);

}  // namespace paag
