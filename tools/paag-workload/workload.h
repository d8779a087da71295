// All that a workload's host file sees: how it describes itself, and the run that it drives.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kernels/abi/workload.h"
#include "runtime/device/image.h"
#include "support/error.h"

namespace paag::workloads {

class Run;

// --in NAME=FILE or --out NAME=FILE.
struct Port {
  std::string_view name;
  std::string_view help;
  bool is_image = false;  // of an output: its extension is checked before the run
};

// A number that the user may give as NAME=VALUE, after --.
struct Parameter {
  std::string_view name;
  std::string_view help;
  double lowest, highest;
  std::vector<double> defaults;  // one, or one for each --size: small, medium, large
};

// A word that the user may give likewise. The first is the default.
struct Choice {
  std::string_view name;
  std::vector<std::string_view> words;
};

// kernels/workloads/NAME/host.cpp defines `Workload paag::workloads::NAME::describe()`.
struct Workload {
  std::string_view summary;
  std::string_view unit;       // of work, in the singular
  std::string_view reference;  // "... agrees with <this>"
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};  // -o names the first
  std::vector<Parameter> parameters{};
  std::vector<Choice> choices{};
  void (*run)(Run&);
};

// SplitMix64, so that a seed gives the same input on every host.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}
  uint32_t word();
  uint32_t below(uint32_t bound) { return uint64_t{word()} * bound >> 32; }
  double uniform(double low = 0, double high = 1) { return low + (high - low) * 0x1p-32 * word(); }
  double normal();

 private:
  uint64_t state_;
};

// Raises `worst` to `error`. A NaN counts as infinite, since std::max would lose it.
inline void keep_worst(double& worst, double error) {
  worst = std::isnan(error) ? HUGE_VAL : std::max(worst, error);
}

// The standard input and output of a program whose data does not fit in the array's memory.
struct Pipes {
  std::function<size_t(std::span<char>)> read{};
  std::function<void(std::string_view)> write{};
};

// One run of a workload. Whatever the user got wrong throws InputError.
class Run {
 public:
  virtual ~Run() = default;

  // What the user asked for

  virtual double number(std::string_view parameter) const = 0;
  virtual std::string_view choice(std::string_view name) const = 0;
  uint32_t whole(std::string_view parameter) const;

  // The file given for that port; empty if there is none.
  virtual std::filesystem::path input(std::string_view port) const = 0;
  virtual std::filesystem::path output(std::string_view port) const = 0;

  virtual Random& random() = 0;

  // The array's memory. Blocks are zeroed, and start at multiples of 64 bytes.

  template <class T>
  DevicePointer<T> allocate(uint64_t count) {
    return {allocate_bytes(count * sizeof(T))};
  }

  // The elements themselves: write them before execute(), and read them after it.
  template <class T>
  std::span<T> view(DevicePointer<T> first, uint64_t count) {
    return {static_cast<T*>(bytes_at(first.address, count * sizeof(T))), count};
  }

  template <class Values>
  auto upload(const Values& values) {
    const auto first = allocate<typename Values::value_type>(values.size());
    std::copy(values.begin(), values.end(), view(first, values.size()).begin());
    return first;
  }

  // Copies `job` to the program's global of that name, runs main, and copies it back. `work` is
  // in the workload's units. Call it once; it returns only if main gave 0.
  template <class Job>
  void execute(Job& job, double work, const Pipes& pipes = {}) {
    execute_bytes(&job, sizeof job, pipes);
    set_work(work);
  }

  // For work that is known only after the run.
  virtual void set_work(double work) = 0;

  // The verdict. A run fails if one of these does, or if none is called.

  // False under --check=none. A workload may then skip a slow reference.
  virtual bool is_checked() const = 0;

  virtual void expect(bool holds, std::string_view what_should_hold) = 0;

  // Also shows `value` to the user. A NaN fails.
  void expect_at_most(std::string_view what, double value, double limit);
  void expect_at_least(std::string_view what, double value, double limit);

  // Both compare whole sequences, and name the first element that differs.
  template <class Got, class Wanted>
  void expect_close(std::string_view what, const Got& got, const Wanted& wanted, double tolerance) {
    if (got.size() != wanted.size()) return differ(what, "length", got.size(), wanted.size());
    for (size_t i = 0; i < got.size(); ++i) {
      const double a = got[i], b = wanted[i];
      if (a == b || std::abs(a - b) <= tolerance) continue;
      return differ(what, "element " + std::to_string(i), a, b);
    }
    expect(true, what);
  }

  template <class Got, class Wanted>
  void expect_equal(std::string_view what, const Got& got, const Wanted& wanted) {
    expect_close(what, got, wanted, 0);
  }

  // Results

  // A line of standard output, and an entry of --stats.
  virtual void show(std::string_view what, double value) = 0;

  // Each calls `make` only if the user named that output. Files are written after a run that
  // passes.
  virtual void save(std::string_view port, const std::function<std::string()>& make) = 0;
  void save_image(std::string_view port, const std::function<Image()>& make);

 private:
  virtual uint32_t allocate_bytes(uint64_t size) = 0;
  virtual void* bytes_at(uint32_t address, uint64_t size) = 0;
  virtual void execute_bytes(void* job, size_t size, const Pipes& pipes) = 0;
  void differ(std::string_view what, std::string_view where, double got, double wanted);
};

}  // namespace paag::workloads
