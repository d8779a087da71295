// A host library's use of the array: one resident program, its memory, its jobs and its statistics.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "runtime/device/console.h"
#include "runtime/device/device.h"
#include "runtime/device/options.h"

namespace llvm::json {
class OStream;
}

namespace paag {

// The run options in PAAG_OPTIONS, split as a shell would. Throws InputError.
Options options_from_environment();

// The array has stopped for good: a fault, a deadlock or the cycle bound. what() says where.
class DeviceStopped : public std::runtime_error {
 public:
  DeviceStopped(const std::string& explanation, int status)
      : std::runtime_error(explanation), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

class Session;

// Device memory, which returns to its session when this is destroyed. It must not outlive that.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  DeviceBuffer(DeviceBuffer&& other) noexcept { swap(other); }
  DeviceBuffer& operator=(DeviceBuffer other) noexcept {
    swap(other);
    return *this;
  }
  ~DeviceBuffer();

  Address address() const { return address_; }
  uint32_t size() const { return size_; }

  // The bytes themselves. They never move, and the host may use them freely between jobs.
  template <class T = uint8_t>
  T* data() const {
    return reinterpret_cast<T*>(data_);
  }

 private:
  friend class Session;
  void swap(DeviceBuffer& other) noexcept;

  Session* session_ = nullptr;
  Address address_ = 0;
  uint32_t size_ = 0;
  uint8_t* data_ = nullptr;
};

// The program's serial code loops on paag_next_job. One thread at a time may use a session.
class Session {
 public:
  using SectionWriter = std::function<void(llvm::json::OStream&)>;

  // `library` names the library's section of --stats. Throws InputError.
  Session(std::string library, std::string_view elf, Options options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Options& options() const { return options_; }
  const Device& device() const { return device_; }
  const MainMemory& memory() { return device_.memory(); }

  // Zeroed, and at a multiple of 64 bytes. Throws InputError, naming it by `what`.
  DeviceBuffer allocate(uint64_t size, std::string_view what);

  // A new buffer that holds these values.
  template <class T>
  DeviceBuffer upload(std::span<const T> values, std::string_view what) {
    DeviceBuffer buffer = allocate(values.size_bytes(), what);
    std::ranges::copy(values, buffer.data<T>());
    return buffer;
  }

  // See Device::load.
  Address load(std::string name, std::string elf) {
    return device_.load(std::move(name), std::move(elf));
  }

  // Gives `word` to paag_next_job, and runs until its next call. Throws DeviceStopped, then and
  // at every later call.
  JobResult run(uint32_t word);

  // `writer` gives the attributes of the library's section. What it refers to must last until
  // finish().
  void set_section(SectionWriter writer) { section_ = std::move(writer); }

  // Ends the run, reports races and writes the results, once; the destructor does so otherwise.
  // Gives the run's exit status. Throws InputError.
  int finish();

 private:
  friend class DeviceBuffer;
  void release(Address address, uint32_t size);

  std::string library_;
  Options options_;
  Console console_;
  Device device_;
  std::map<Address, uint32_t> free_blocks_;  // their sizes; no two touch
  SectionWriter section_;
  std::optional<DeviceStopped> stopped_;
  bool finished_ = false;
  double host_seconds_ = 0;
};

}  // namespace paag
