// The steps that some nodes lower to, and what each touches.
#pragma once

#include <set>

#include "runtime/openvx/builtin.h"

namespace paag::vx {

struct Step {
  int node = 0;  // its place in the graph's order
  std::string label;
  bool is_row = false;
  RowStep row;
  WholeStep whole;
  std::vector<Plane> reads, writes;  // by address, not through ports

  // It has effects besides its outputs, so no pixel may be computed twice.
  bool is_exact() const { return row.state_bytes > 0 || !writes.empty(); }
};

class StepList : public Steps {
 public:
  // Whose steps come next.
  void begin_node(int node, std::string label);

  void add(RowStep step) override;
  void add(WholeStep step) override;
  Plane temporary(uint32_t width, uint32_t height, uint32_t pixel_bytes) override;
  paag_vx_plane read(const Plane& plane) override;
  paag_vx_plane write(const Plane& plane) override;
  uint32_t read(const Data& data) override;
  uint32_t write(Data& data) override;
  uint32_t scratch(size_t bytes) override;
  uint32_t constant(std::string_view bytes) override;
  uint32_t workers() const override;

  // Memory that lasts as long as the list.
  Storage& allocate(size_t bytes);

  const std::vector<Step>& steps() const { return steps_; }

  // Transient storage that something reads after these steps.
  std::set<const Storage*> wanted_later;

 private:
  void finish_step();

  std::vector<Step> steps_;
  Step next_;
  std::vector<std::shared_ptr<Storage>> memory_;
};

}  // namespace paag::vx
