#include "sim/control/host_port.h"

#include <fmt/core.h>

#include "sim/network/fabric.h"

namespace paag {

HostPort::Answer HostPort::call(int worker, uint32_t number, uint32_t b, uint32_t c, bool heard) {
  const auto refuse = [&](const char* verb) {
    return Answer{.fault = fmt::format("asks the host to {} {} bytes at {:#x}, where it may not",
                                       verb, c, b)};
  };
  char* const bytes = reinterpret_cast<char*>(memory_.at(b));
  switch (number) {
    case PAAG_HOST_EXIT:
      return {.value = b, .exits = true};
    case PAAG_HOST_ABORT:
      return {.fault = "aborts"};
    case PAAG_HOST_READ: {
      if (c != 0 && !memory_.writable(b, c)) return refuse("fill");
      if (fabric_ != nullptr) fabric_->before_host_access(b, c);
      const auto count = static_cast<uint32_t>(heard ? host_.read({bytes, c}) : 0);
      if (fabric_ != nullptr) fabric_->after_host_write(b, count);
      return {.value = count};
    }
    case PAAG_HOST_WRITE_OUT:
    case PAAG_HOST_WRITE_ERR:
      if (c != 0 && !memory_.readable(b, c)) return refuse("print");
      if (fabric_ != nullptr) fabric_->before_host_access(b, c);
      if (heard) {
        host_.write(worker, number == PAAG_HOST_WRITE_OUT ? Stream::Output : Stream::Error,
                    {bytes, c});
      }
      return {.value = c};
    case PAAG_HOST_GROW_HEAP: {
      const std::optional<Address> start = memory_.grow_heap(b);
      if (start && fabric_ != nullptr)
        fabric_->after_host_write(*start, memory_.heap_end() - *start);
      return {.value = start.value_or(0)};
    }
    case PAAG_HOST_NEXT_JOB:
      if (takes_jobs_ && worker == Host::kSerial) return {.value = b, .wants_job = heard};
      return {.fault = "asks for a job, which only a host library gives, and only to serial code"};
    default:
      return {.fault = fmt::format("makes the unknown host call {}", number)};
  }
}

}  // namespace paag
