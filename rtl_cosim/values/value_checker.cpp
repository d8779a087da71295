#include "rtl_cosim/values/value_checker.h"

#include <fmt/core.h>

#include <deque>
#include <functional>

#include "rtl_cosim/harness/memory_copy.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {
namespace {

class ValueChecker final : public Checker {
 public:
  ValueChecker(const Settings& settings, const Program& program, const MainMemory& initial,
               Address arguments, Mode default_mode)
      : machine_(settings, program, initial, arguments, default_mode) {}

  void retired(const RtlRetirement& retirement) override {
    catch_up(retirement.cycle);
    check({retirement.cycle, retirement.pe, [&] { machine_.retire(retirement); }});
  }

  void requested(const RtlRequest& request) override {
    if (request.data.empty() && request.address == 0) return;
    early_.push_back({request.cycle, request.pe,
                      [this, kept = request, data = copy(request.data),
                       enable = copy(request.enable)]() mutable {
                        kept.data = data;
                        kept.enable = enable;
                        machine_.request(kept);
                      }});
  }

  void host_called(const RtlHostCall& call) override {
    early_.push_back(
        {call.cycle, call.pe, [this, kept = call, bytes = std::string(call.bytes)]() mutable {
           kept.bytes = bytes;
           machine_.call_host(kept);
         }});
  }

  void finish(const Stop& stop, const MainMemory& memory) override {
    catch_up(kNever);
    check({stop.cycle, std::nullopt, [&] {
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
  struct Event {
    Cycle cycle;
    std::optional<uint32_t> pe;
    std::function<void()> happen;
  };

  static std::vector<uint8_t> copy(std::span<const uint8_t> bytes) {
    return {bytes.begin(), bytes.end()};
  }

  void check(const Event& event) {
    if (difference_) return;
    std::optional<Address> pc;
    if (event.pe) pc = machine_.pc_of(*event.pe);
    try {
      event.happen();
    } catch (const Violation& violation) {
      difference_ = {violation.subject, violation.rtl, violation.expected,
                     event.cycle,       event.pe,      pc};
    }
  }

  void catch_up(Cycle now) {
    for (; !early_.empty() && early_.front().cycle < now; early_.pop_front()) check(early_.front());
  }

  UntimedMachine machine_;
  std::deque<Event> early_;  // requests are announced at once, retirements late
  std::optional<Difference> difference_;
};

}  // namespace

std::unique_ptr<Checker> make_value_checker(const Settings& settings, const Program& program,
                                            const MainMemory& initial, Address arguments,
                                            Mode default_mode) {
  return std::make_unique<ValueChecker>(settings, program, initial, arguments, default_mode);
}

}  // namespace paag
