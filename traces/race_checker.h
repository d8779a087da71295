// Finds two PEs that touch the same bytes, one of them writing, with nothing ordering them.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "isa/program.h"
#include "sim/memory/dma_queue.h"
#include "sim/observer.h"
#include "traces/happens_before.h"

namespace paag {

class RaceChecker final : public Observer {
 public:
  explicit RaceChecker(const Settings& settings);

  void executed(const Execution& execution) override;
  void atomic_performed(const Execution& execution) override;
  void met(Place scope) override;
  void launch_ended() override;

  bool found_any() const { return !races_.empty(); }

  // A line for each pair of source lines that race.
  std::string report(const Program& program) const;

 private:
  using View = HappensBefore::View;
  using News = HappensBefore::News;

  // An address, with 1 + the PE above it if it is in a scratchpad.
  using Location = uint64_t;

  struct Touch {
    enum Way : uint8_t { Cached, Scratchpad, Dma, Atomic };

    uint64_t stamp;
    Address pc;
    Address link;
    uint16_t pe;
    Way way;
    bool writes;
    uint8_t bytes = 0;  // of the word, a bit for each
  };

  struct Race {
    enum Lack : uint8_t { Signal, Release, Acquire };

    Touch first;
    Touch second;
    Location location;
    Lack lack;
  };

  struct OpenTransfer {
    uint32_t ticket;
    Transfer transfer;
    View known;  // when it was started
  };

  struct Pe {
    std::array<std::deque<News>, 4> inbound;
    std::map<uint32_t, std::deque<News>> mail;  // by sender
    std::deque<OpenTransfer> transfers;
    Transfer::Shape next_shape;
    bool meeting_acquires = false;
  };

  static constexpr uint32_t kPageWords = 256;
  using Page = std::array<std::vector<Touch>, kPageWords>;

  uint32_t number_of(PeCoord pe) const { return pe.row * cols_ + pe.col; }
  PeCoord coord_of(uint32_t pe) const {
    return {static_cast<int>(pe / cols_), static_cast<int>(pe % cols_)};
  }
  static Location in_scratchpad(uint32_t pe, Address address) {
    return Location{pe + 1} << 32 | address;
  }

  Touch touch_of(const Execution& execution, Touch::Way way, bool writes) const;
  void follow_system(const Execution& execution);
  void finish_transfers(uint32_t pe, std::optional<uint32_t> last_ticket);
  void touch(Location location, uint32_t bytes, Touch now, const View& known);
  void check(const Touch& earlier, const Touch& now, Location word, const View& known);

  uint32_t cols_;
  uint32_t scratchpad_bytes_;
  bool in_launch_ = false;
  HappensBefore order_;
  std::vector<Pe> pes_;
  std::unordered_map<Address, View> atomics_;  // what each word has been told
  std::unordered_map<Location, Page> pages_;
  std::vector<Race> races_;
};

}  // namespace paag
