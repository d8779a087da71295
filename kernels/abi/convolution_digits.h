// How the host lays out the weights of OpenVX's convolution.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace paag::vx {

// The weights as args::Convolution has them, for `side` words to either side. `weight(x, y)` is
// that of the pixel in column x and row y of the window.
template <class Weight>
std::vector<int8_t> convolution_digits(int width, int height, int side, Weight weight) {
  std::vector<int> rest;
  for (int y = 0; y < height; ++y) {
    for (int word = -side; word <= side; ++word) {
      for (int lane = 0; lane < 16; ++lane) {
        const int x = width / 2 + 4 * word + lane % 4 - lane / 4;
        rest.push_back(x >= 0 && x < width ? weight(x, y) : 0);
      }
    }
  }
  std::vector<int8_t> digits;
  do {
    digits.insert(digits.begin(), rest.begin(), rest.end());
    for (int& value : rest) value = (value + 128) >> 8;
  } while (std::ranges::any_of(rest, [](int value) { return value != 0; }));
  return digits;
}

}  // namespace paag::vx
