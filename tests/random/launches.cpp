// A random program's serial code: two starts, each of the whole array or of partitions.
#include "kernels/abi/machine.h"
#include "tests/random/generator.h"

namespace paag {
namespace {

constexpr int kEveryThread = 8;

// The PEs from `first` up to `end`, along one axis.
struct Span {
  int first, end;
  bool overlaps(Span other) const { return first < other.end && other.first < end; }
  Span in_units_of(int size) const { return {first / size, (end - 1) / size + 1}; }
};

struct Tile {
  Span rows, cols;
  int mode = PAAG_LAUNCH_DEFAULT;
  int threads = 0;

  int place() const {
    return cols.first | rows.first << 6 | (cols.end - cols.first - 1) << 12 |
           (rows.end - rows.first - 1) << 18;
  }
  uint32_t operand() const {
    return mode | threads << PAAG_LAUNCH_THREADS_SHIFT | PAAG_LAUNCH_HAS_PLACE |
           static_cast<uint32_t>(place()) << PAAG_LAUNCH_PLACE_SHIFT;
  }
};

// Cuts one tile in two, often between clusters.
void cut(std::vector<Tile>& tiles, Dice& dice, const Settings& machine) {
  Tile& tile = tiles[dice.between(0, tiles.size() - 1)];
  const bool across = dice.one_in(2);
  Span Tile::* axis = across ? &Tile::rows : &Tile::cols;
  const Span span = tile.*axis;
  if (span.end - span.first < 2) return;
  int at = dice.between(span.first + 1, span.end - 1);
  const int border =
      at - at % static_cast<int>(across ? machine.cluster_rows : machine.cluster_cols);
  if (border > span.first && dice.one_in(2)) at = border;
  Tile rest = tile;
  (tile.*axis).end = (rest.*axis).first = at;
  tiles.insert(dice.one_in(2) ? tiles.begin() : tiles.end(), rest);
}

}  // namespace

void Generator::launch_whole_array(bool is_first) {
  int mode = is_first ? PAAG_LAUNCH_DEFAULT : dice_.any_of({0, 0, 1, 2});
  if (mix_.threads > 1) mode |= dice_.between(0, mix_.threads) << PAAG_LAUNCH_THREADS_SHIFT;
  put("la r1, worker\n  rds r2, array\n  li r3, {}\n  or r2, r2, r3",
      1 << kMaySwitchShift | kEveryThread << kCrewShift);
  put("li r3, {}\n  launch zero, r1, r2, r3", mode);
}

void Generator::launch_partitions() {
  const auto span = [&](int size) {  // at times leaves PEs idle
    const int first = size > 1 && dice_.one_in(5) ? 1 : 0;
    return Span{first, size - first > 1 && dice_.one_in(5) ? size - 1 : size};
  };
  const Tile field{span(machine_.array_rows), span(machine_.array_cols)};
  std::vector<Tile> tiles{field};
  for (int tries = 0; tries < 6 && std::ssize(tiles) < mix_.partitions; ++tries) {
    cut(tiles, dice_, machine_);
  }

  const auto share_a_controller = [&](const Tile& a, const Tile& b) {
    const int width = machine_.cluster_cols;
    return &a != &b && a.rows.overlaps(b.rows) &&
           a.cols.in_units_of(width).overlaps(b.cols.in_units_of(width));
  };
  int crew = kEveryThread;
  for (Tile& tile : tiles) tile.mode = PAAG_LAUNCH_MIMD;
  for (Tile& tile : tiles) {
    const bool may_be_simd = std::ranges::none_of(tiles, [&](const Tile& other) {
      return other.mode != PAAG_LAUNCH_MIMD && share_a_controller(tile, other);
    });
    if (may_be_simd) tile.mode = dice_.any_of({0, 1, 2});
    tile.threads = dice_.between(0, mix_.threads);
    crew = std::min(crew, tile.mode == PAAG_LAUNCH_MIMD ? std::max(tile.threads, 1) : 1);
  }

  if (mix_.mishaps > 0 && dice_.one_in(10)) {  // one that overlaps, or does not fit
    Tile spoiler = tiles.front();
    if (dice_.one_in(2)) spoiler.cols.end = std::min(machine_.array_cols + 1, 64U);
    if (dice_.one_in(3)) spoiler.threads = 9;
    tiles.insert(dice_.one_in(2) ? tiles.begin() : tiles.end(), spoiler);
  }
  for (const Tile& tile : tiles) {
    const bool may_switch =
        tile.mode == PAAG_LAUNCH_SIMD || std::ranges::none_of(tiles, [&](const Tile& other) {
          return share_a_controller(tile, other);
        });
    put("la r1, worker + {}", 4 * (&tile - tiles.data()));
    put("li r2, {}", field.place() | int{may_switch} << kMaySwitchShift | crew << kCrewShift);
    put("li r3, {}\n  launch zero, r1, r2, r3",
        tile.operand() | (&tile == &tiles.back() ? 0 : PAAG_LAUNCH_MORE_FOLLOW));
  }
}

void Generator::launches() {
  for (const bool is_first : {true, false}) {
    if (mix_.dma > 0 && dice_.one_in(2)) {  // `launch` has to wait for this
      put("li r1, {}\n  la r2, results\n  li r3, 300", PAAG_SCRATCHPAD_BASE + 256);
      put("dma.get zero, r1, r2, r3");
    }
    if (mix_.meetings > 0 && dice_.one_in(2)) put("barrier.col\n  reduce.add.row sp");
    if (mix_.messages > 0 && dice_.one_in(2)) put("msg.send zero, sp\n  msg.recv r4");
    if (mix_.partitions > 1 && (is_first || dice_.one_in(2))) {
      launch_partitions();
    } else {
      launch_whole_array(is_first);
    }
  }
}

}  // namespace paag
