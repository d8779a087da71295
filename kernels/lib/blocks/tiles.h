/* Runs a function over an image in tiles, which DMA moves through the scratchpad with their halos.
 */
#pragma once

#include "kernels/lib/blocks/share.h"

enum {
  MOST_TILE_PORTS = 4,
  TALLEST_TILE = 64,
  TILE_STEP = 16, /* a function may round a tile's width up to this, and its height up to even */
};

typedef struct {
  int x, y, width, height;
} Box;

typedef struct {
  void* pixels;    /* rows packed */
  Box extent;      /* what is in memory. Beyond it, the edge is repeated */
  int pixel_bytes; /* 1 or 2 */
  int scale;       /* its pixels, across and down, for one of the domain's */
  int halo_x, halo_y;
} TilePort;

typedef struct {
  int width, height;         /* in the domain */
  char* at[MOST_TILE_PORTS]; /* each port's first pixel, at a word. 16 bytes around may be read */
  int strides[MOST_TILE_PORTS]; /* in bytes */
} Tile;

typedef struct {
  Box domain;
  int widest; /* tile */
  int inputs; /* the ports that come before the one output */
  TilePort ports[MOST_TILE_PORTS];
  void (*compute)(const Tile*);
} Tiling;

INLINE Box window_of(const TilePort* port, Box box) {
  return (Box){box.x * port->scale - port->halo_x, box.y * port->scale - port->halo_y,
               box.width * port->scale + 2 * port->halo_x,
               box.height * port->scale + 2 * port->halo_y};
}

INLINE Box overlap_of(Box a, Box b) {
  const int x = max_of(a.x, b.x), y = max_of(a.y, b.y);
  return (Box){x, y, min_of(a.x + a.width, b.x + b.width) - x,
               min_of(a.y + a.height, b.y + b.height) - y};
}

INLINE int left_margin_of(const TilePort* port) {
  return (port->halo_x * port->pixel_bytes + 3) & -4;
}

/* Starts to move a port's part of the tile for `box`, in or out. */
SHARED paag_ticket move_tile(const Tiling* tiling, const Tile* tile, int index, const Box* box) {
  const TilePort* port = &tiling->ports[index];
  const Box part = overlap_of(window_of(port, *box), port->extent);
  const int bytes = port->pixel_bytes, stride = port->extent.width * bytes;
  char* pad = tile->at[index] + (part.y - box->y * port->scale) * tile->strides[index] +
              (part.x - box->x * port->scale) * bytes;
  char* memory =
      (char*)port->pixels + (part.y - port->extent.y) * stride + (part.x - port->extent.x) * bytes;
  return index < tiling->inputs
             ? paag_dma_get_2d_unfenced(pad, tile->strides[index], memory, stride,
                                        part.width * bytes, part.height)
             : paag_dma_put_2d_unfenced(memory, stride, pad, tile->strides[index],
                                        part.width * bytes, part.height);
}

INLINE void repeat_column(char* edge, int step, int times, int rows, int stride) {
  for (char* to = edge + step; times > 0; --times, to += step) {
    if (step & 1) {
      for (int at = 0; at < rows * stride; at += stride) to[at] = edge[at];
    } else {
      for (int at = 0; at < rows * stride; at += stride) *(short*)(to + at) = *(short*)(edge + at);
    }
  }
}

INLINE void repeat_row(char* edge, int step, int times, int bytes) {
  for (char* to = edge + step; times > 0; --times, to += step) {
    for (int at = 0; at < bytes; at += 4) *(uint32_t*)(to + at) = *(uint32_t*)(edge + at);
  }
}

SHARED void repeat_edges(const TilePort* port, char* at, int stride, const Box* box) {
  const Box all = window_of(port, *box), part = overlap_of(all, port->extent);
  const int left = part.x - all.x, above = part.y - all.y, bytes = port->pixel_bytes;
  char* row = at + (above - port->halo_y) * stride;
  char* first = row + (left - port->halo_x) * bytes;
  repeat_column(first, -bytes, left, part.height, stride);
  repeat_column(first + (part.width - 1) * bytes, bytes, all.width - left - part.width, part.height,
                stride);
  row -= left_margin_of(port);
  repeat_row(row, -stride, above, stride);
  repeat_row(row + (part.height - 1) * stride, stride, all.height - above - part.height, stride);
}

/* Places two tiles of that width in the scratchpad, and gives their height: 0 if they do not fit.
 */
SHARED int lay_out_tiles(const Tiling* tiling, int width, Tile tiles[2]) {
  const paag_buffer pad = scratchpad_share();
  int room = pad.size / 2 - 16, bytes_per_row = 0;
  for (int i = 0; i <= tiling->inputs; ++i) {
    const TilePort* port = &tiling->ports[i];
    const int stride = width * port->scale * port->pixel_bytes + 2 * left_margin_of(port);
    tiles[0].strides[i] = tiles[1].strides[i] = stride;
    room -= 2 * port->halo_y * stride;
    bytes_per_row += port->scale * stride;
  }
  const int height = min_of(max_of(room, 0) / bytes_per_row & -2, TALLEST_TILE);
  char* next = (char*)pad.data + 16;
  for (int i = 0; i <= tiling->inputs; ++i) {
    const TilePort* port = &tiling->ports[i];
    for (Tile* tile = tiles; tile < tiles + 2; ++tile) {
      tile->at[i] = next + port->halo_y * tile->strides[i] + left_margin_of(port);
      next += (height * port->scale + 2 * port->halo_y) * tile->strides[i];
    }
  }
  return height;
}

/* Every worker must make the same call. It ends with a barrier. */
SHARED void for_each_tile(const Tiling* tiling) {
  const Box domain = tiling->domain;
  const int inputs = tiling->inputs;
  Tile tiles[2];
  int width, tallest;
  for (int widest = tiling->widest;; widest /= 2) {
    width = divide_up(domain.width, divide_up(domain.width, widest) * TILE_STEP) * TILE_STEP;
    tallest = lay_out_tiles(tiling, width, tiles);
    if (tallest > 0) break;
    if (width == TILE_STEP) refuse_small_scratchpad();
  }
  /* Lower tiles are better than a last round with idle workers. */
  const int across = divide_up(domain.width, width);
  const int rounds = divide_up(across * divide_up(domain.height, tallest), paag_count());
  const int down = min_of(rounds * paag_count() / across, domain.height);

  Box boxes[2];
  paag_ticket arrived = 0, coming = 0, sent = 0;
  /* Each round fetches one tile and computes the one before. */
  for (int round = 0; round <= rounds; ++round, arrived = coming) {
    const int number = round * paag_count() + paag_id(), turn = round & 1;
    if (number < across * down) {
      const Range rows = part_of(domain.height, number / across, down);
      const int x = number % across * width;
      boxes[turn] = (Box){domain.x + x, domain.y + rows.begin, min_of(width, domain.width - x),
                          rows.end - rows.begin};
      for (int i = 0; i < inputs; ++i) coming = move_tile(tiling, &tiles[turn], i, &boxes[turn]);
    }
    const int has_tile = round > 0 && number - paag_count() < across * down;
    Tile* tile = &tiles[turn ^ 1];
    const Box* box = &boxes[turn ^ 1];
    /* Transfers finish in order, so this tile's last output has left too. */
    paag_dma_wait_unfenced(arrived);
    for (int i = 0; has_tile && i < inputs; ++i) {
      const TilePort* port = &tiling->ports[i];
      if (port->halo_x | port->halo_y) repeat_edges(port, tile->at[i], tile->strides[i], box);
    }
    rejoin_lanes();
    if (!has_tile) continue;
    tile->width = box->width;
    tile->height = box->height;
    tiling->compute(tile);
    sent = move_tile(tiling, tile, inputs, box);
  }
  paag_dma_wait_unfenced(sent);
  paag_barrier();
}
