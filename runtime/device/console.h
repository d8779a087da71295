// The simulated program's standard streams.
#pragma once

#include <cstdio>
#include <functional>
#include <map>
#include <string>

#include "sim/run.h"

namespace paag {

// Serial code's text passes straight through. A worker's is held until it makes a whole line, or
// the launch ends, so that lines from different PEs do not mix.
class Console : public Host {
 public:
  using Watcher = std::function<bool(Cycle)>;

  Console(std::FILE* output, std::FILE* error, Watcher watcher)
      : output_(output), error_(error), watcher_(std::move(watcher)) {}

  void write(int worker, Stream stream, std::string_view text) override;
  size_t read(std::span<char> buffer) override;
  void launch_ended() override;
  bool keep_going(Cycle now) override;

 private:
  void emit(Stream stream, std::string_view text);

  std::FILE* output_;
  std::FILE* error_;
  Watcher watcher_;
  std::map<std::pair<int, Stream>, std::string> unfinished_;
};

}  // namespace paag
