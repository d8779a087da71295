// Makes a failing input small.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace paag {

using Pieces = std::vector<std::string>;

// Leaves out pieces for as long as the rest fails. No single piece of the result can be spared.
Pieces shrink(Pieces pieces, const std::function<bool(const Pieces&)>& fails);

// The same text, with a piece for each line.
Pieces split_into_lines(const Pieces& pieces);

}  // namespace paag
