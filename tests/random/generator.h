// Writes one random program. Each kind of piece has a file of its own.
//
// All workers of a launch run the same pieces in the same order, and a piece takes every word that
// it sends. So if no piece deadlocks by itself, the program does not.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "isa/instruction.h"
#include "tests/random/dice.h"
#include "tests/random/random_program.h"

namespace paag {

// The partitions that start together tile a rectangle, the field. Words and messages cross all of
// it.
//
//   r1-r12   data                               r22      the atomics
//   r13-r15  addresses and the like             r23-r26  PEs to the field's north, east, south,
//   west r16      the thread's number                r27      the worker's number r17      1 if it
//   may switch to SIMD         r28      counts rounds; r30-r33 count loops r18      256 bytes into
//   1 KiB of scratchpad r34      the place of the field's first PE r19      a DMA ticket r35      1
//   if every PE of the field has this thread r20      the worker's own 2 KiB             r36, r37
//   the field's rows and columns r21      2 KiB that all share               r40-r45  a transfer's
//   shape; a message piece's own
class Generator {
 public:
  Generator(uint64_t seed, const Mix& mix, const Settings& machine)
      : dice_(seed), mix_(mix), machine_(machine) {
    mix_.threads = std::min<int>(mix.threads, machine.pe_threads);
  }

  RandomProgram generate();

 private:
  static constexpr int kDataRegisters = 12;
  static constexpr int kDeepest = 3;

  // A launch's argument is the field's place, then a bit for r17, then how many threads r35 admits.
  static constexpr int kMaySwitchShift = 24;
  static constexpr int kCrewShift = 25;

  using Filter = std::function<bool(const Encoding&)>;
  using Part = std::function<void()>;

  // Dice are rolled in statements of their own, as the order of a call's arguments is open.
  struct Operands {
    std::string d, a, b, c;
  };

  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    text_ += "  " + fmt::format(format, std::forward<Args>(args)...) + '\n';
  }
  void mark(const std::string& label) { text_ += label + ":\n"; }
  std::string take() { return std::exchange(text_, {}); }
  std::string label() { return fmt::format(".L{}", labels_++); }
  void several(const Part& one) {
    for (int count = dice_.between(1, 5); count > 0; --count) one();
  }
  void piece(int depth);

  // launches.cpp
  void launches();
  void launch_whole_array(bool is_first);
  void launch_partitions();

  // instructions.cpp
  int constant();
  std::string source();
  Operands operands();
  const Encoding& encoding(const Filter& accepts);
  void compute(const Operands& o, int sources = 0);
  void stir();
  void access(const Operands& o, Unit unit);
  void atomic(const Operands& o);
  void branch(const Operands& o, const std::string& target);
  void remote(const Operands& o, Unit unit);
  void transfer(const std::string& ticket);

  // lone_pieces.cpp
  void body(int depth);
  void diverge(int depth);
  void call(int depth);
  void system(int depth);
  void dma(int depth);
  void mishap();

  // channel_pieces.cpp
  void send(Direction to);
  void receive(Direction from);
  void if_nonzero(const std::string& value, const Part& part, const Part& otherwise = [] {});
  void if_neighbour(Direction direction, const Part& part, const Part& otherwise = [] {});
  void in_first_thread(const Part& part);
  void in_some_threads(const Part& part);
  void exchange();
  void rendezvous();

  // meeting_pieces.cpp
  void meet_own_threads();
  void arrive(const Part& meeting);
  void meeting();
  void switch_mode();
  void lock();

  // message_pieces.cpp
  void take_message();
  void choose_root();
  void shift();
  void multicast();
  void gather(bool with_channels);
  void storm();
  void messages();

  Dice dice_;
  Mix mix_;
  Settings machine_;
  std::string text_;
  int labels_ = 0;
  int flags_ = 0;
  int last_result_ = 1;
};

}  // namespace paag
