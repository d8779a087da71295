// Which primitives touch which tile, in their order, with no lock and no sorting.
//
// Each chunk of primitives owns one byte of flags in each tile's row, with a bit for each of its
// groups. The last bit stands for a list of further groups, which clipping can make. A primitive
// that touches many tiles is flagged once, in a row that all tiles read. A row's summary has a bit
// for each range of it in which there is a flag.
#include <paag.h>

#include "kernels/render/primitives.h"

namespace paag::render {
namespace {

constexpr uint32_t kPayloadBytes = kGroupPrimitives * sizeof(Primitive);
constexpr uint32_t kMostFlaggedTiles = 24;
constexpr Cells kNowhere = ~0U;
static_assert(kPayloadBytes + sizeof(void*) <= kGroupBytes && kChunkGroups == 7);

void** link_of(const void* group) {
  return reinterpret_cast<void**>(reinterpret_cast<uint32_t>(group) + kPayloadBytes);
}

}  // namespace

void Binner::start_chunk(uint32_t chunk) {
  chunk_ = chunk;
  groups_ = 0;
  link_ = &batch_.bins.extra_groups[chunk];
}

bool Binner::store(const Primitive* group) {
  if (groups_ < kChunkGroups) {
    // Whole lines, which need not be read from DRAM first.
    ticket_ = paag_dma_put_unfenced(
        batch_.bins.groups + (chunk_ * kChunkGroups + groups_) * kGroupBytes, group, kGroupBytes);
    return true;
  }
  auto* place = static_cast<Primitive*>(allocate(batch_.pool, kGroupBytes));
  if (place == nullptr) return false;
  for (uint32_t i = 0; i < kGroupPrimitives; ++i) place[i] = group[i];
  *link_ = place;
  link_ = link_of(place);
  *link_ = nullptr;
  return true;
}

void Binner::bin(Packet& primitives) {
  const Bins bins = batch_.bins;
  const uint32_t across = batch_.tile_width_shift, down = batch_.tile_height_shift;
  const uint32_t columns = batch_.tile_columns, rows = batch_.tile_rows;
  const uint32_t range = 1U << (chunk_ >> bins.summary_shift);
  Primitive* const end = primitives.end<Primitive>();
  for (Primitive* group = primitives.begin<Primitive>(); group < end; group += kGroupPrimitives) {
    Primitive* last = group + kGroupPrimitives;
    while (last > end) (--last)->cells = kNowhere;
    if (!store(group)) break;
    const uint32_t bit = 1U << min(groups_++, kChunkGroups);
    const auto flag = [&](uint8_t* row, uint32_t summary) {
      const uint32_t before = row[chunk_];
      if ((before & bit) != 0) return;
      row[chunk_] = before | bit;
      if (bins.weights != nullptr) __atomic_fetch_add(&bins.weights[summary], 1, __ATOMIC_RELAXED);
      if (before == 0) __atomic_fetch_or(&bins.summaries[summary], range, __ATOMIC_RELAXED);
    };

    Cells previous = kNowhere;
    for (const Primitive* primitive = group; primitive < last; ++primitive) {
      if (primitive->cells == previous) continue;
      previous = primitive->cells;
      const Box box = pixels_of(previous);
      const uint32_t left = box.left >> across,
                     right = min<uint32_t>(box.right >> across, columns - 1);
      const uint32_t top = box.top >> down, bottom = min<uint32_t>(box.bottom >> down, rows - 1);
      if ((right - left + 1) * (bottom - top + 1) > kMostFlaggedTiles) {
        flag(bins.shared_flags, rows * columns);
        continue;
      }
      for (uint32_t row = top; row <= bottom; ++row) {
        for (uint32_t tile = row * columns + left; tile <= row * columns + right; ++tile) {
          flag(bins.flags + tile * bins.flag_stride, tile);
        }
      }
    }
  }
  paag_dma_wait_unfenced(ticket_);
}

Gatherer::Gatherer(const Batch& batch, uint32_t tile, Window window)
    : bins_(batch.bins),
      window_(window),
      reach_(Box{window.right - 1, window.bottom - 1, window.left, window.top}.cells()),
      flags_(reinterpret_cast<uint32_t*>(bins_.flags + tile * bins_.flag_stride)),
      own_ranges_(bins_.summaries[tile]),
      ranges_(own_ranges_ | bins_.summaries[batch.tile_rows * batch.tile_columns]) {}

// Leaves the tile's flags zero, for the next batch.
PAAG_INLINE bool Gatherer::read_flags() {
  const uint32_t shift = bins_.summary_shift - 2;
  const auto* shared = reinterpret_cast<const uint32_t*>(bins_.shared_flags);
  while (groups_ == 0) {
    if (word_ == range_end_) {
      if (ranges_ == 0) return false;
      const uint32_t range = __builtin_ctz(ranges_);
      ranges_ &= ranges_ - 1;
      word_ = range << shift;
      range_end_ = min(word_ + (1U << shift), bins_.flag_stride / 4);
    }
    const uint32_t own = (own_ranges_ >> (word_ >> shift) & 1) != 0 ? flags_[word_] : 0;
    if (own != 0) flags_[word_] = 0;
    groups_ = own | shared[word_++];
  }
  return true;
}

PAAG_INLINE const void* Gatherer::next_group() {
  if (extra_ == nullptr) {
    if (!read_flags()) return nullptr;
    const uint32_t bit = __builtin_ctz(groups_);
    groups_ &= groups_ - 1;
    const uint32_t chunk = (word_ - 1) * 4 + bit / 8;
    if (bit % 8 < kChunkGroups)
      return bins_.groups + (chunk * kChunkGroups + bit % 8) * kGroupBytes;
    extra_ = bins_.extra_groups[chunk];
  }
  const void* group = extra_;
  extra_ = *link_of(group);
  return group;
}

// Each primitive's last vertex is likely to be used for the first time, and to follow that of the
// one before. So those are prefetched, as one range.
PAAG_INLINE Primitive* Gatherer::keep_reaching(const Primitive* group, Primitive* kept,
                                               void* sink) const {
  constexpr uint32_t kLongestRange = 3 * kGroupPrimitives * kLongVertexBytes;
  const Cells reach = reach_;
  uint32_t lowest = ~0U, highest = 0;
#pragma nounroll
  for (const Primitive* primitive = group; primitive < group + kGroupPrimitives; ++primitive) {
    if (paag_subsat_u8(primitive->cells, reach) != 0) continue;
    const auto [a, b, c] = primitive->outline.vertices;
    (kept++)->outline = {{a, b, c}, primitive->outline.style};
    const auto address = [](const Vertex* vertex) { return reinterpret_cast<uint32_t>(vertex); };
    const uint32_t last = max(max(address(a), address(b)), address(c));
    lowest = min(lowest, last);
    highest = max(highest, last);
  }
  if (highest > lowest && highest - lowest < kLongestRange) {
    prefetch(reinterpret_cast<const Vertex*>(lowest), kShortVertexBytes,
             (highest - lowest) / kShortVertexBytes + 1, sink);
  }
  return kept;
}

bool Gatherer::gather(Tray primitives, void* sink) {
  Primitive* const first = primitives.packet->begin<Primitive>();
  Primitive* kept = first;
  bool more = true;
  while (more && primitives.holds(kept, kPayloadBytes)) {
    // As many groups as fit come at once, so that their latencies overlap.
    Primitive* fetched = kept;
    paag_ticket ticket = 0;
    while (primitives.holds(fetched, kPayloadBytes)) {
      const void* group = next_group();
      if (more = group != nullptr; !more) break;
      ticket = paag_dma_get_unfenced(fetched, group, kPayloadBytes);
      fetched += kGroupPrimitives;
    }
    if (fetched == kept) break;
    paag_dma_wait_unfenced(ticket);
    for (const Primitive* group = kept; group < fetched; group += kGroupPrimitives) {
      kept = keep_reaching(group, kept, sink);
    }
  }
  primitives.packet->window = window_;
  primitives.packet->end_at(kept);
  return kept != first;
}

}  // namespace paag::render
