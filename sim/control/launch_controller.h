// The cluster controllers, which act as one: they start and end partitions, hold their meetings,
// and know why the machine has stopped.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/control/partition.h"
#include "sim/pe/pe.h"

namespace paag {

class Machine;

// The special register `worker`.
inline uint32_t read_worker(const Settings& settings, const Pe& pe, uint32_t thread) {
  return thread * settings.pe_count() + pe.index;
}

class LaunchController {
 public:
  LaunchController(Machine& machine, Address start_pc, const RunOptions& options, Host& host);

  void start_serial_code(Address arguments);

  bool in_launch() const { return in_launch_; }
  uint32_t special(uint32_t number, const Pe& pe, uint32_t thread) const;
  std::string describe_stack_overflow() const;

  // The operands of `launch` are checked, then taken, and then it issues.
  std::optional<std::string> refuse_launch(uint32_t how) const;
  void add_partition(Address entry, uint32_t argument, uint32_t how);
  bool is_ready_to_start() const { return is_complete_; }
  void start_partitions(Cycle issued, Address resume_pc);

  std::optional<std::string> refuse_switch(const Pe& pe, Meeting to) const;
  void arrive(const Pe& pe, const Instruction& inst, uint32_t value, Cycle issued) {
    Gathering& gathering = pe.partition->gathering_of(pe.coord, inst.scope());
    if (gathering.arrive(inst, value, issued)) open(*pe.partition, gathering, inst);
  }
  void end(const Pe& pe, uint32_t workers, Cycle issued);

  // Keeps the earliest.
  void stop(Stop stop);
  const std::optional<Stop>& stopped() const { return stop_; }

  // Those that have or have had work since the last launch began or ended.
  const std::vector<Sequencer*>& sequencers() const { return sequencers_; }

  // Those that have ended. With a `cycle` at which the run stops, all are cut short there.
  const std::vector<LaunchRecord>& launches() const { return launches_; }
  const LaunchTotals& unlisted() const { return unlisted_; }
  void sum_up_launches() {
    unlisted_.add(launches_);
    launches_.clear();
  }
  std::vector<LaunchRecord> take_launches(Cycle cycle);

 private:
  LaunchRecord describe_launch(uint32_t how) const;
  bool share_rows(Place one, Place other) const;
  template <class Visit>
  void for_each_sequencer(const Partition& partition, Mode mode, Visit visit);
  void take_over(Partition& partition, Cycle from, Counter cause, Cycle first);
  void stand_down(Partition& partition, Cycle cycle);
  void begin(Partition& partition);
  void open(Partition& partition, const Gathering& gathering, const Instruction& inst);
  void switch_mode(Partition& partition, Mode mode, Cycle issued, Cycle first);
  void close_record(Partition& partition, Cycle cycle);
  void resume_serial_code(Address pc, Cycle cycle);
  bool refuse_words_left(Cycle cycle);

  Machine& machine_;
  Host& host_;
  Address start_pc_;
  Mode default_mode_;
  uint32_t default_threads_;
  bool in_launch_ = false;
  bool is_complete_ = false;  // no more partitions follow
  Partition serial_;
  ThreadState launcher_;
  std::deque<Partition> partitions_;
  Tally partitions_ended_;
  std::vector<Sequencer*> sequencers_;
  bool sums_up_at_once_;
  LaunchTotals unlisted_;
  std::vector<LaunchRecord> launches_;
  std::optional<Stop> stop_;
};

}  // namespace paag
