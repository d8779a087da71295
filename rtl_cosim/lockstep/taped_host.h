// The RTL talks to the real host. Runs of the model are given the same input from a tape, and what
// they write is only kept, to be compared.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "sim/run.h"

namespace paag {

// With no input, and deaf.
class QuietHost : public Host {
 public:
  void write(int worker, Stream stream, std::string_view text) override {
    written_ += fmt::format("{} {} {} {}", worker, static_cast<int>(stream), text.size(), text);
  }
  size_t read(std::span<char> /*buffer*/) override { return 0; }
  void launch_ended() override {}
  bool keep_going(Cycle /*now*/) override { return true; }

  const std::string& written() const { return written_; }

 private:
  std::string written_;
};

class RecordingHost : public QuietHost {
 public:
  explicit RecordingHost(Host& real) : real_(real) {}

  void write(int worker, Stream stream, std::string_view text) override {
    QuietHost::write(worker, stream, text);
    real_.write(worker, stream, text);
  }
  size_t read(std::span<char> buffer) override {
    return reads_.emplace_back(buffer.data(), real_.read(buffer)).size();
  }
  void launch_ended() override { real_.launch_ended(); }
  bool keep_going(Cycle now) override {
    if (!real_.keep_going(now)) interrupted_at_ = now;
    return now < interrupted_at_;
  }

 private:
  friend class ReplayingHost;

  Host& real_;
  std::vector<std::string> reads_;
  Cycle interrupted_at_ = kNever;
};

class ReplayingHost : public QuietHost {
 public:
  explicit ReplayingHost(const RecordingHost& tape) : tape_(tape) {}

  size_t read(std::span<char> buffer) override {
    if (next_read_ == tape_.reads_.size()) return 0;
    return tape_.reads_[next_read_++].copy(buffer.data(), buffer.size());
  }
  bool keep_going(Cycle now) override { return now < tape_.interrupted_at_; }

 private:
  const RecordingHost& tape_;
  size_t next_read_ = 0;
};

}  // namespace paag
