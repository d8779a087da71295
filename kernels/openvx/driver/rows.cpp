// The driver of row steps, under every mapping.
#include <paag.h>

#include "kernels/abi/machine.h"
#include "kernels/abi/openvx_driver.h"
#include "kernels/abi/snake.h"

namespace {

using RowFunction = void (*)(const paag_vx_row*);

struct Piece {
  int unit;  // its left edge
  int first_tick, end_tick;
  int warm_up_ticks;
};

int min(int a, int b) { return a < b ? a : b; }
int max(int a, int b) { return a > b ? a : b; }

paag_vx_role& role() { return *reinterpret_cast<paag_vx_role*>(PAAG_SCRATCHPAD_BASE); }

void advance(paag_vx_port& port, int link) {
  const char* rows = reinterpret_cast<const char*>(port.rows);
  port.rows = *reinterpret_cast<uint8_t* const* const*>(rows + link);
}

// Clips the span to the image, and gives its width.
[[gnu::noinline]] int clip(paag_vx_span& span, const Piece& piece) {
  const int left_edge = piece.unit << span.shift_x;
  span.x = max(0, left_edge + span.from);
  const int width = min(span.width, left_edge + span.to) - span.x;
  span.from = span.x - left_edge;

  const int rate = 1 << span.shift_y;
  const int y_at_start = (piece.first_tick - piece.warm_up_ticks) * rate + span.lead;
  const auto tick_of = [&](int y) { return (y - y_at_start + rate - 1) >> span.shift_y; };
  span.first_tick = tick_of(max(0, piece.first_tick * rate - span.above));
  const int end_tick = tick_of(min(span.height, piece.end_tick * rate + span.below));
  span.ticks = width > 0 ? max(0, end_tick - span.first_tick) : 0;
  span.y = y_at_start + span.first_tick * rate;
  return width;
}

[[gnu::noinline]] void aim(paag_vx_port& port, const paag_vx_span& span) {
  port.offset *= span.from;
  for (int tick = 0; tick < span.first_tick; ++tick) advance(port, role().link);
}

void prepare(const Piece& piece) {
  const auto* transfers_end = reinterpret_cast<paag_vx_transfer*>(role().calls);
  for (paag_vx_transfer* transfer = role().fetches; transfer != transfers_end; ++transfer) {
    paag_vx_span& span = transfer->span;
    transfer->bytes = clip(span, piece) * transfer->port.offset;
    transfer->memory += span.y * transfer->stride + span.x * transfer->port.offset;
    transfer->stride <<= span.shift_y;
    aim(transfer->port, span);
  }
  for (paag_vx_call* call = role().calls; call != role().calls_end; ++call) {
    call->row.width = clip(call->span, piece);
    call->row.x = call->span.x;
    for (int i = 0; i < PAAG_VX_PORTS; ++i) {
      if (call->row.in[i].offset == 0 && call->row.out[i].offset == 0) break;
      aim(call->row.in[i], call->span);
      aim(call->row.out[i], call->span);
    }
  }
}

template <bool kFetch>
[[gnu::always_inline]] inline void start_transfers(paag_vx_transfer* transfer,
                                                   const paag_vx_transfer* end, int tick, int link,
                                                   paag_ticket& last) {
  for (; transfer != end; ++transfer) {
    const unsigned count = tick - transfer->span.first_tick;
    if (__builtin_expect(count >= static_cast<unsigned>(transfer->span.ticks), 0)) continue;
    uint8_t* memory = transfer->memory + static_cast<int>(count) * transfer->stride;
    uint8_t* row = *transfer->port.rows + transfer->port.offset;
    const int bytes = transfer->bytes;
    advance(transfer->port, link);
    last = kFetch ? paag_dma_get_unfenced(row, memory, bytes)
                  : paag_dma_put_unfenced(memory, row, bytes);
  }
}

uint32_t clock() {
  uint32_t cycle;
  asm volatile("rds %0, cycle" : "=r"(cycle));
  return cycle;
}

[[gnu::always_inline]] inline void make_call(paag_vx_call& call, int tick, int link) {
  const unsigned count = tick - call.span.first_tick;
  if (__builtin_expect(count >= static_cast<unsigned>(call.span.ticks), 0)) return;
  paag_vx_row& row = call.row;
  row.y = call.span.y + (count << call.span.shift_y);
  const uint32_t begin = clock();
  reinterpret_cast<RowFunction>(call.function)(&row);
  call.busy_cycles += clock() - begin;
  const bool many_ports = call.many_ports;
  advance(row.in[0], link);
  advance(row.in[1], link);
  advance(row.out[0], link);
  if (__builtin_expect(!many_ports, 1)) return;
  advance(row.in[2], link);
  advance(row.in[3], link);
#pragma unroll
  for (int i = 1; i < PAAG_VX_PORTS; ++i) advance(row.out[i], link);
}

void report_busy_cycles() {
  for (const paag_vx_call* call = role().calls; call != role().calls_end; ++call) {
    if (call->busy_total) __atomic_fetch_add(call->busy_total, call->busy_cycles, __ATOMIC_RELAXED);
  }
}

}  // namespace

// Transfers finish in order, so one wait a tick covers the last tick's fetches and the stores of
// the tick before that. The rings are deep enough for both.
PAAG_VX_STEP __attribute__((noinline)) void paag_vx_ticks(int ticks, paag_ticket last) {
  const paag_vx_role own = role();
  const auto* stores_end = reinterpret_cast<paag_vx_transfer*>(own.calls);
  paag_ticket awaited = last;
  for (int tick = 0; tick < ticks; ++tick) {
    paag_dma_wait_unfenced(awaited);
    start_transfers<true>(own.fetches, own.stores, tick, own.link, last);
    awaited = last;
    paag_vx_call* call = own.calls;
    do make_call(*call, tick, own.link);
    while (++call != own.calls_end);
    start_transfers<false>(own.stores, stores_end, tick, own.link, last);
  }
}

PAAG_VX_STEP void paag_vx_rows(const paag_vx_chain* chain) {
  const int place = paag_snake_step(paag_row(), paag_col(), paag_cols());
  const int copy = place / chain->length;
  const int band = copy / chain->across;
  if (band >= chain->down) return;
  const char* image = reinterpret_cast<const char*>(chain + 1) +
                      (place - copy * chain->length) * chain->image_bytes;

  const int least = chain->ticks / chain->down;
  const int longer = chain->ticks - least * chain->down;  // bands, by one tick
  const auto start_of = [&](int index) { return index * least + min(index, longer); };
  Piece piece{(copy - band * chain->across) * chain->strip, start_of(band), start_of(band + 1), 0};
  bool started = false;
  for (; piece.unit < chain->units; piece.unit += chain->across * chain->strip) {
    // A short image is padded, and that must not wipe the state which follows it.
    const int bytes = started
                          ? reinterpret_cast<char*>(role().state) - reinterpret_cast<char*>(&role())
                          : chain->image_bytes;
    const paag_ticket ticket = paag_dma_get_unfenced(&role(), image, bytes);
    paag_dma_wait_unfenced(ticket);
    if (!started) {
      for (uint32_t* word = role().state; word != role().state_end; ++word) *word = 0;
    }
    started = true;
    piece.warm_up_ticks = role().warm_up_ticks;
    prepare(piece);
    paag_vx_ticks(piece.warm_up_ticks + piece.end_tick - piece.first_tick, ticket);
    if (copy == 0) report_busy_cycles();
  }
  if (!started) return;
  for (const paag_vx_call* call = role().calls; call != role().calls_end; ++call) {
    if (call->finish) reinterpret_cast<RowFunction>(call->finish)(&call->row);
  }
}
