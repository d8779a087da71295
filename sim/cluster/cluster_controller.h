// Starts and ends launches, counts barriers, and knows why the machine has stopped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/pe/pe.h"
#include "sim/run.h"

namespace paag {

class Cluster;
class Sequencer;

class ClusterController {
 public:
  ClusterController(Cluster& cluster, Address start_pc, Mode default_mode, Host& host)
      : cluster_(cluster), host_(host), start_pc_(start_pc), default_mode_(default_mode) {}

  void start_serial_code(Address arguments);

  bool in_launch() const { return in_launch_; }
  int worker_on(const Pe& pe) const {
    return in_launch_ ? static_cast<int>(pe.index) : Host::kSerial;
  }
  uint32_t special(uint32_t number, const Pe& pe) const;
  std::string describe_stack_overflow() const;

  // The operands of `launch` are checked, then taken, and then it issues.
  std::optional<std::string> refuse_launch(uint32_t mode) const;
  void set_launch(Address entry, uint32_t argument, uint32_t mode);
  void launch(Cycle issued, Address resume_pc);

  // Barriers and ends count in any host order: only the latest cycle matters.
  void arrive(uint32_t workers, Cycle issued);
  void end(uint32_t workers, Cycle issued);

  // Keeps the earliest.
  void stop(Stop stop);
  const std::optional<Stop>& stopped() const { return stop_; }

  // Who does what at `cycle`; those whose wait can never end come first.
  std::vector<Witness> witnesses(Cycle cycle);

  // Cuts short the launch that is under way, if any.
  std::vector<LaunchRecord> take_launches(Cycle cycle);

 private:
  struct Tally {
    uint32_t workers = 0;
    Cycle latest = 0;
  };

  Sequencer& sequencer_of(const Pe& pe);
  uint32_t lane_of(const Pe& pe) const;
  template <class Visit>
  void for_each_sequencer(Visit visit);
  void copy_registers(bool to_rows);
  bool is_last(Tally& tally, uint32_t workers, Cycle issued) const;
  void close_launch(Cycle cycle);
  bool refuse_words_left(Cycle cycle);

  Cluster& cluster_;
  Host& host_;
  Address start_pc_;
  Mode default_mode_;
  bool in_launch_ = false;
  Mode mode_ = Mode::Mimd;
  Address serial_arguments_ = 0;
  uint32_t argument_ = 0;
  ThreadState serial_;  // as it launched
  LaunchRecord current_;
  Tally arrived_;
  Tally ended_;
  std::vector<LaunchRecord> launches_;
  std::optional<Stop> stop_;
};

}  // namespace paag
