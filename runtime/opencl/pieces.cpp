#include "runtime/opencl/pieces.h"

#include <algorithm>

namespace paag::opencl {
namespace {

// With fewer pieces each, some workers would end long before others.
constexpr uint32_t kPiecesForBalance = 4;

// Starting a piece costs about as much as a few short items.
constexpr uint32_t kItemsWorthAStart = 512;

// Neighbours in dimension 0 tend to share lines, so a piece keeps this many together if it can.
constexpr uint32_t kItemsAlongLines = 8;
constexpr uint32_t kWidePiece = 128;

uint32_t divide_up(uint64_t number, uint64_t divisor) { return (number + divisor - 1) / divisor; }

class Cutter {
 public:
  // Pieces tile each `whole`, of which `global` has a whole number.
  Cutter(const Extent& global, const Extent& whole, const Extent& start)
      : global_(global), whole_(whole), extent_(start) {}

  const Extent& extent() const { return extent_; }
  uint32_t cuts(int dimension) const { return divide_up(whole_[dimension], extent_[dimension]); }
  uint32_t pieces(int dimension) const {
    return global_[dimension] / whole_[dimension] * cuts(dimension);
  }
  uint64_t count() const { return volume_of({pieces(0), pieces(1), pieces(2)}); }

  void grow(int dimension, uint32_t longest, uint64_t most_items, uint64_t least_count) {
    while (extent_[dimension] < std::min(longest, whole_[dimension]) &&
           volume_of(extent_) < most_items && count() >= 2 * least_count) {
      extent_[dimension] = std::min(2 * extent_[dimension], whole_[dimension]);
    }
  }

  void shrink(int dimension, uint32_t shortest, uint64_t least_count) {
    while (extent_[dimension] >= 2 * shortest && count() < least_count) {
      extent_[dimension] = divide_up(extent_[dimension], 2);
    }
  }

  void fit(int dimension, uint64_t most_items) {
    while (extent_[dimension] > 1 && volume_of(extent_) > most_items) {
      extent_[dimension] = divide_up(extent_[dimension], 2);
    }
  }

 private:
  Extent global_;
  Extent whole_;
  Extent extent_;
};

}  // namespace

Extent choose_group(const Extent& global, uint32_t workers) {
  uint32_t room = std::clamp<uint64_t>(volume_of(global) / workers, 1, kMostGroupItems);
  Extent group{};
  for (size_t dimension = 0; dimension < group.size(); ++dimension) {
    uint32_t& size = group[dimension] = room;
    while (global[dimension] % size != 0) --size;
    room /= size;
  }
  return group;
}

OpenclLaunch cut_into_pieces(const Range& range, opencl_cutting cutting, uint32_t workers,
                             uint32_t lanes, uint32_t saved_items) {
  Cutter cutter(range.global, cutting == OPENCL_ANYWHERE ? range.global : range.local, range.local);
  if (cutting != OPENCL_WHOLE_GROUPS) {
    const uint32_t teams = workers / lanes;
    const uint32_t balanced = teams * kPiecesForBalance;
    const uint32_t items = kItemsWorthAStart * lanes;
    cutter.grow(0, kWidePiece * lanes, items, 2 * balanced);
    for (const int dimension : {1, 2, 0}) cutter.grow(dimension, items, items, 2 * balanced);
    for (const int dimension : {2, 1}) cutter.shrink(dimension, 1, balanced);
    cutter.shrink(0, std::max(kItemsAlongLines, lanes), balanced);
    cutter.shrink(0, lanes, teams);
    for (const int dimension : {2, 1, 0})
      cutter.fit(dimension, std::max(saved_items, kItemsAlongLines));
  }

  OpenclLaunch launch{};
  launch.piece_count = cutter.count();
  launch.lanes = lanes;
  launch.values[OPENCL_DIMENSIONS] = range.dimensions;
  for (int dimension = 0; dimension < 3; ++dimension) {
    launch.pieces[dimension] = cutter.pieces(dimension);
    launch.cuts[dimension] = cutter.cuts(dimension);
    launch.extent[dimension] = cutter.extent()[dimension];
    uint32_t* const value = launch.values + dimension;
    value[OPENCL_GLOBAL_SIZE] = range.global[dimension];
    value[OPENCL_LOCAL_SIZE] = range.local[dimension];
    value[OPENCL_GROUP_COUNT] = range.global[dimension] / range.local[dimension];
    value[OPENCL_GLOBAL_OFFSET] = range.offset[dimension];
  }
  return launch;
}

}  // namespace paag::opencl
