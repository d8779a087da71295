// What a request asks of a line's home.
#pragma once

#include <cstdint>

namespace paag {

enum class Access : uint8_t { Read, Modify, WritePart, WriteWhole };

}  // namespace paag
