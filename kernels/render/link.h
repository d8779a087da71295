// A PE's two channels on a chain, which runs along the snake.
#pragma once

#include <paag.h>

#include "kernels/abi/snake.h"
#include "kernels/render/packets.h"

namespace paag::render {

class Link {
 public:
  Link() : behind_(towards(-1)), ahead_(towards(1)) {}

  static uint32_t step() { return paag_snake_step(paag_row(), paag_col(), paag_cols()); }

  void send(uint32_t kind, Packet& packet) const {
    if (ahead_ == PAAG_EAST) {
      send<PAAG_EAST>(kind, packet);
    } else if (ahead_ == PAAG_WEST) {
      send<PAAG_WEST>(kind, packet);
    } else {
      send<PAAG_SOUTH>(kind, packet);
    }
  }

  // The kind of the next packet, which receive() must then take.
  uint32_t await() const { return paag_recv(behind_); }

  void receive(Packet& packet) const {
    if (behind_ == PAAG_WEST) {
      receive<PAAG_WEST>(packet);
    } else if (behind_ == PAAG_EAST) {
      receive<PAAG_EAST>(packet);
    } else {
      receive<PAAG_NORTH>(packet);
    }
  }

  // Items travel in whole bursts, so a tray must hold a multiple of this.
  static constexpr uint32_t kBurstBytes = 32;

 private:
  using Word [[gnu::may_alias]] = uint32_t;

  static paag_dir towards(int steps) {
    const int column = paag_col() + (paag_row() % 2 == 0 ? steps : -steps);
    if (column < 0 || column == paag_cols()) return steps > 0 ? PAAG_SOUTH : PAAG_NORTH;
    return column > paag_col() ? PAAG_EAST : PAAG_WEST;
  }

  template <uint32_t kWords, class Move>
  PAAG_INLINE static void burst(void* first, Move move) {
#pragma unroll
    for (uint32_t i = 0; i < kWords; ++i) move(static_cast<Word*>(first)[i]);
  }

  template <class Move>
  PAAG_INLINE static void each_word(Packet& packet, Move move) {
    burst<sizeof packet / sizeof(Word)>(&packet, move);
    char* const end = packet.end<char>();
    for (char* next = packet.begin<char>(); next < end; next += kBurstBytes) {
      burst<kBurstBytes / sizeof(Word)>(next, move);
    }
  }

  template <paag_dir kTo>
  static void send(uint32_t kind, Packet& packet) {
    paag_send(kTo, kind);
    each_word(packet, [](Word& word) { paag_send(kTo, word); });
  }

  template <paag_dir kFrom>
  static void receive(Packet& packet) {
    each_word(packet, [](Word& word) { word = paag_recv(kFrom); });
  }

  paag_dir behind_, ahead_;
};

}  // namespace paag::render
