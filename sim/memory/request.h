// A request on its way to a line's home or to another PE's scratchpad, and back.
#pragma once

#include <utility>

#include "sim/memory/access.h"
#include "sim/place.h"
#include "support/types.h"

namespace paag {

struct Pe;
struct Request;

class Requester {
 public:
  // The request has arrived, and now has its effect on memory.
  virtual void perform(Request& request) = 0;

  // The answer is back in `cycle`, which is still to come.
  virtual void answer(Request& request, Cycle cycle) = 0;

  // The answer is on its way. A large array does not fit the host's caches, so this is the time to
  // fetch what it will touch.
  virtual void expect(const Request& /*request*/) {}

 protected:
  ~Requester() = default;
};

// Its requester keeps it in one place until the answer.
struct Request {
  Requester* from = nullptr;
  Pe* pe = nullptr;     // that asks, and whose counters it adds to
  Pe* owner = nullptr;  // of the scratchpad, if it is for one
  Address address = 0;
  Access access = Access::Read;
  bool wants_line = false;

  // Kept by the network.
  uint8_t remote_slot = 0;
  uint16_t home = 0;
  Place origin{};      // its PE's cluster
  uint32_t index = 0;  // of the line, among those of its home
  Cycle due = 0;       // at the next place on its way
  Request* next = nullptr;
};

// A request stands in one queue at a time.
class RequestQueue {
 public:
  bool empty() const { return first_ == nullptr; }
  Request& front() const { return *first_; }
  void pop() { first_ = first_->next; }
  void push(Request& request) {
    request.next = nullptr;
    (empty() ? first_ : last_->next) = &request;
    last_ = &request;
  }

  // For a queue in the order of Request::due. Most belong at its end, and the rest near its front.
  void insert(Request& request) {
    if (empty() || last_->due <= request.due) return push(request);
    Request** link = &first_;
    while ((*link)->due <= request.due) link = &(*link)->next;
    request.next = std::exchange(*link, &request);
  }

 private:
  Request* first_ = nullptr;
  Request* last_ = nullptr;
};

}  // namespace paag
