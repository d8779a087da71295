#include "sim/cluster/host_port.h"

#include <fmt/core.h>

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
    case PAAG_HOST_READ:
      if (c != 0 && !memory_.writable(b, c)) return refuse("fill");
      return {.value = heard ? static_cast<uint32_t>(host_.read({bytes, c})) : 0};
    case PAAG_HOST_WRITE_OUT:
    case PAAG_HOST_WRITE_ERR:
      if (c != 0 && !memory_.readable(b, c)) return refuse("print");
      if (heard) {
        host_.write(worker, number == PAAG_HOST_WRITE_OUT ? Stream::Output : Stream::Error,
                    {bytes, c});
      }
      return {.value = c};
    case PAAG_HOST_GROW_HEAP:
      return {.value = memory_.grow_heap(b).value_or(0)};
    default:
      return {.fault = fmt::format("makes the unknown host call {}", number)};
  }
}

}  // namespace paag
