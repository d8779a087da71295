// A rectangle of PEs, or of clusters.
#pragma once

#include <algorithm>

#include "config/settings.h"
#include "kernels/abi/machine.h"
#include "support/types.h"

namespace paag {

struct Place {
  uint8_t row = 0;
  uint8_t col = 0;
  uint8_t rows = 1;
  uint8_t cols = 1;

  static Place between(PeCoord first, PeCoord last) {
    return {static_cast<uint8_t>(first.row), static_cast<uint8_t>(first.col),
            static_cast<uint8_t>(last.row - first.row + 1),
            static_cast<uint8_t>(last.col - first.col + 1)};
  }
  static Place of(PeCoord pe) { return between(pe, pe); }
  static Place whole(const Settings& settings) {
    return {0, 0, static_cast<uint8_t>(settings.array_rows),
            static_cast<uint8_t>(settings.array_cols)};
  }

  // To and from an instruction's operand.
  static constexpr uint32_t kBits = PAAG_PLACE_FIELD_BITS;
  uint32_t word() const {
    return col | row << kBits | (cols - 1) << 2 * kBits | (rows - 1) << 3 * kBits;
  }
  static bool is_word(uint32_t word) { return word >> 4 * kBits == 0; }
  static Place from_word(uint32_t word) {
    const auto field = [word](uint32_t number, uint32_t least) {
      return static_cast<uint8_t>((word >> number * kBits) % (1U << kBits) + least);
    };
    return Place{field(1, 0), field(0, 0), field(3, 1), field(2, 1)};
  }

  PeCoord first() const { return {row, col}; }
  PeCoord last() const { return {row + rows - 1, col + cols - 1}; }
  uint32_t size() const { return uint32_t{rows} * cols; }

  bool contains(PeCoord pe) const {
    return pe.row >= row && pe.row < row + rows && pe.col >= col && pe.col < col + cols;
  }
  bool overlaps(Place other) const {
    return row < other.row + other.rows && other.row < row + rows && col < other.col + other.cols &&
           other.col < col + cols;
  }

  // They must overlap.
  Place within(Place other) const {
    return between(
        {std::max(row, other.row), std::max(col, other.col)},
        {std::min(last().row, other.last().row), std::min(last().col, other.last().col)});
  }

  // The blocks of that shape in which it has a PE.
  Place blocks(uint32_t block_rows, uint32_t block_cols) const {
    const auto block_of = [&](PeCoord pe) {
      return PeCoord{static_cast<int>(pe.row / block_rows), static_cast<int>(pe.col / block_cols)};
    };
    return between(block_of(first()), block_of(last()));
  }
  Place clusters(const Settings& settings) const {
    return blocks(settings.cluster_rows, settings.cluster_cols);
  }

  // Row by row.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int r = row; r < row + rows; ++r) {
      for (int c = col; c < col + cols; ++c) visit(PeCoord{r, c});
    }
  }

  bool operator==(const Place&) const = default;
};

}  // namespace paag
