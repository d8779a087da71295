#include "rtl_cosim/values/value_checker.h"

#include <fmt/core.h>

#include <functional>
#include <map>

#include "rtl_cosim/harness/memory_copy.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {
namespace {

class ValueChecker final : public Checker {
 public:
  ValueChecker(const Settings& settings, const Program& program, const MainMemory& initial,
               Address arguments, const RunOptions& options)
      : machine_(settings, program, initial, arguments, options) {}

  void retired(const RtlRetirement& retirement) override {
    catch_up(retirement.cycle);
    check(
        {retirement.cycle, retirement.pe, retirement.thread, [&] { machine_.retire(retirement); }});
  }

  void requested(const MemoryRequest& request) override {
    if (!request.by_dma) return;
    hold(Phase::DmaRead, {request.cycle, request.pe, kNoThread, [this, request] {
                            machine_.scratchpad_of(request.pe).request_piece(request);
                          }});
  }

  void piece_retired(Cycle cycle, uint32_t pe) override {
    hold(Phase::DmaWrite,
         {cycle, pe, kNoThread, [this, pe] { machine_.scratchpad_of(pe).retire_piece(); }});
  }

  void remote_accessed(Cycle cycle, uint32_t pe, uint32_t thread) override {
    hold(Phase::Rest,
         {cycle, pe, thread, [this, pe, thread] { machine_.access_remotely(pe, thread); }});
  }

  void accepted(const RtlRequest& request) override {
    if (request.data.empty() && !request.atomic && !request.by_dma) return;
    auto happen = [this, kept = request, data = copy(request.data),
                   enable = copy(request.enable)]() mutable {
      kept.data = data;
      kept.enable = enable;
      machine_.accept(kept);
    };
    hold(Phase::Rest,
         {request.cycle, request.pe, request.by_dma ? kNoThread : request.thread, happen});
  }

  void delivered(const RtlDelivery& delivery) override {
    hold(Phase::Rest, {delivery.cycle, delivery.pe, kNoThread,
                       [this, delivery] { machine_.deliver(delivery); }});
  }

  void host_called(const RtlHostCall& call) override {
    auto happen = [this, kept = call, bytes = std::string(call.bytes)]() mutable {
      kept.bytes = bytes;
      machine_.call_host(kept);
    };
    hold(Phase::Host, {call.cycle, call.pe, call.thread, happen});
  }

  void finish(const Stop& stop, const MainMemory& memory) override {
    catch_up(kNever);
    check({stop.cycle, std::nullopt, kNoThread, [&] {
             machine_.stop(stop);
             if (const std::optional<Address> at = first_difference(memory, machine_.homes())) {
               throw Violation(fmt::format("the final byte at {:#x} differs", *at),
                               fmt::format("{:#04x}", *memory.at(*at)),
                               fmt::format("{:#04x}", *machine_.homes().at(*at)));
             }
           }});
  }

  const std::optional<Difference>& difference() const override { return difference_; }

 private:
  static constexpr uint32_t kNoThread = ~0U;

  // Within a cycle, after its instructions.
  enum class Phase : uint8_t { DmaRead, DmaWrite, Rest, Host };

  struct Event {
    Cycle cycle;
    std::optional<uint32_t> pe;
    uint32_t thread;
    std::function<void()> happen;
  };

  static std::vector<uint8_t> copy(std::span<const uint8_t> bytes) {
    return {bytes.begin(), bytes.end()};
  }

  void check(const Event& event) {
    if (difference_) return;
    std::optional<Address> pc;
    if (event.pe) pc = machine_.pc_of(*event.pe, event.thread);
    try {
      event.happen();
    } catch (const Violation& violation) {
      difference_ = {violation.subject, violation.rtl, violation.expected,
                     event.cycle,       event.pe,      pc};
    }
  }

  void hold(Phase phase, const Event& event) {
    early_.emplace(std::pair(event.cycle, phase), event);
  }

  void catch_up(Cycle now) {
    while (!early_.empty() && early_.begin()->second.cycle < now)
      check(early_.extract(early_.begin()).mapped());
  }

  UntimedMachine machine_;
  std::multimap<std::pair<Cycle, Phase>, Event> early_;  // retirements are announced late
  std::optional<Difference> difference_;
};

}  // namespace

std::unique_ptr<Checker> make_value_checker(const Settings& settings, const Program& program,
                                            const MainMemory& initial, Address arguments,
                                            const RunOptions& options) {
  return std::make_unique<ValueChecker>(settings, program, initial, arguments, options);
}

}  // namespace paag
