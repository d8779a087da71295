// The lines that a cache's policy has asked for ahead. They wait beside the cache until a load
// misses them, so a wrong guess replaces nothing.
#pragma once

#include <vector>

#include "config/settings.h"
#include "sim/memory/request.h"

namespace paag {

class CachePolicy;
class Machine;

class PrefetchBuffer final : public Requester {
 public:
  // Whoever waits for an entry.
  class Waiter {
   public:
    // `line` is null if the request only waits.
    virtual void prefetched(Request& request, const uint8_t* line, Cycle cycle) = 0;

   protected:
    ~Waiter() = default;
  };

  PrefetchBuffer(Machine& machine, Pe& pe, CachePolicy& policy);

  bool holds(Address line) const;

  // Hands the line to `waiter`, now or when it has come. It must hold it.
  void take(Waiter& waiter, Request& request);

  // Tells the policy of a load's miss, and makes the requests that it asks for.
  void look_ahead(Address pc, Address line, Cycle now);

  void forget(Address line);
  void forget_all();

  // Whether it has made a request since the last await_all(), which empties it and calls `waiter`
  // once for each slot.
  bool is_stirred() const { return stirred_; }
  void await_all(Waiter& waiter, Request& request);

  void perform(Request& request) override;
  void answer(Request& request, Cycle cycle) override;

 private:
  struct Entry : Request {
    bool valid = false;
    Cycle answered = 0;  // kNever until that is known
    Waiter* waiter = nullptr;
    Request* awaited_for = nullptr;
    std::vector<uint8_t> data;
  };

  void hand_over(Entry& entry);

  Machine& machine_;
  Pe& pe_;
  CachePolicy& policy_;
  std::vector<Entry> entries_;
  std::vector<Address> ahead_;
  uint32_t next_ = 0;
  bool stirred_ = false;
};

}  // namespace paag
