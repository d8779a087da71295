// How the library's insides refuse a request. The API's functions turn it into a status and a log
// entry.
#pragma once

#include <VX/vx.h>

#include <string>

namespace paag::vx {

struct Error {
  vx_status status;
  std::string message;
};

inline void require(bool condition, vx_status status, const char* message) {
  if (!condition) throw Error{status, message};
}

}  // namespace paag::vx
