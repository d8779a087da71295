// What one PE of a chain does in a tick, and how it lays out its scratchpad.
#pragma once

#include "kernels/abi/openvx_driver.h"
#include "mapping/mapping.h"
#include "runtime/openvx/mapper/code_choice.h"
#include "runtime/openvx/mapper/fusion.h"

namespace paag::vx {

// What the driver spends on a call, and on sending or receiving.
inline constexpr double kCallCycles = 55;
inline constexpr double kChannelCyclesPerByte = 0.39;

class Role {
 public:
  // A stage with several replicas has one step, whose columns they share. `strip` is in units.
  Role(const Fusion& fusion, const mapping::Mapping& chain, int stage, int replica, int strip);

  uint32_t scratchpad_bytes() const { return scratchpad_bytes_; }
  uint32_t image_bytes() const { return image_bytes_; }

  // Estimates for a piece of this many ticks.
  double cycles(double ticks) const;
  double memory_bytes(double ticks) const;

  struct StepAddresses {
    uint32_t arguments, busy_total;
  };

  // For kernels/openvx/driver. It gives the planes that it moves their memory.
  std::string image(std::span<const StepAddresses> addresses) const;

 private:
  enum class Kind { Fetch, Store, Compute, Border, Send, Receive };

  // One row of a tick.
  struct Action {
    Kind kind;
    int subject;  // a step to compute, else a plane
    paag_vx_span span;
  };

  // The rows of a plane that are in the scratchpad. Columns count from the strip's left edge, and
  // rows from the tick's first.
  struct Ring {
    bool used = false;
    int read_from = INT32_MAX, read_to = INT32_MIN;  // by the role's steps, like the next three
    int above = 0, below = 0;
    Margin beyond_edges;
    int from = INT32_MAX, to = INT32_MIN;  // all that is touched
    int oldest = INT32_MAX, newest = INT32_MIN;
    int reach = 1;  // of a port, in rows each way

    int rows() const { return newest - oldest + 1; }
    int table_entries() const { return rows() + 2 * reach; }
    uint32_t table = 0, pixels = 0, row_bytes = 0;  // offsets in the scratchpad
  };

  paag_vx_span span_of_step(int step, int replica, int replicas) const;
  paag_vx_span span_of_plane(int plane, int from, int to, int above, int below, int lead) const;
  paag_vx_span span_on_channel(int plane, const mapping::Mapping& chain, int stage,
                               int replica) const;
  void note_reads(int step, const paag_vx_span& span);
  void touch(int plane, int from, int to, int oldest, int newest);
  void add(Kind kind, int subject, paag_vx_span span);
  void add_fetch(int plane);
  void add_border(int plane, int lead);
  void add_step(int step, const paag_vx_span& span);
  void lay_out();

  std::string function_of(const Action& action) const;
  CodeChoice functions() const;
  int pixel_bytes(int plane) const { return fusion_.planes[plane].plane.pixel_bytes; }
  paag_vx_port port(int plane, int row, int scale_x) const;
  paag_vx_call call_of(const Action& action, std::span<const StepAddresses> addresses) const;

  const Fusion& fusion_;
  int strip_;
  std::vector<Action> actions_;
  std::vector<Ring> rings_;       // by plane
  std::vector<uint32_t> states_;  // by step
  paag_vx_role header_{};
  uint32_t edges_ = 0, idle_port_ = 0;
  uint32_t image_bytes_ = 0, scratchpad_bytes_ = 0;
};

}  // namespace paag::vx
