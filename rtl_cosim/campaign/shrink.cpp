#include "rtl_cosim/campaign/shrink.h"

#include <algorithm>
#include <sstream>

namespace paag {

Pieces shrink(Pieces pieces, const std::function<bool(const Pieces&)>& fails) {
  for (ptrdiff_t run = std::ssize(pieces); run > 0;) {
    const size_t before = pieces.size();
    // From the back, since later pieces need earlier ones more often than the other way round.
    for (ptrdiff_t end = std::ssize(pieces); end > 0; end -= run) {
      Pieces rest = pieces;
      rest.erase(rest.begin() + std::max<ptrdiff_t>(end - run, 0), rest.begin() + end);
      if (fails(rest)) pieces = std::move(rest);
    }
    if (run > 1 || pieces.size() == before) run /= 2;
  }
  return pieces;
}

Pieces split_into_lines(const Pieces& pieces) {
  Pieces lines;
  for (const std::string& piece : pieces) {
    std::istringstream text(piece);
    for (std::string line; std::getline(text, line);) lines.push_back(line + '\n');
  }
  return lines;
}

}  // namespace paag
