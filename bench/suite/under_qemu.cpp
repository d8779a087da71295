// Gives a workload's input to its build for RISC-V, checks the result, and prints QEMU's CPU time.
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "bench/suite/shared_memory.h"
#include "tools/paag-workload/request.h"
#include "tools/run_tool.h"

namespace paag::workloads {
namespace {

class QemuRun final : public Run {
 public:
  explicit QemuRun(const Request& request) : request_(request), random_(request.seed) {
    // QEMU inherits it as its standard input.
    PAAG_CHECK(dup2(memfd_create("shared", 0), 0) == 0 && ftruncate(0, kSharedBytes) == 0);
    void* pages = mmap(nullptr, kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED, 0, 0);
    PAAG_CHECK(pages != MAP_FAILED);
    shared_ = static_cast<char*>(pages);
  }

  double number(std::string_view name) const override { return request_.numbers.at(name); }
  std::string_view choice(std::string_view name) const override {
    return request_.choices.at(name);
  }
  std::filesystem::path input(std::string_view /*port*/) const override { return {}; }
  std::filesystem::path output(std::string_view /*port*/) const override { return {}; }
  Random& random() override { return random_; }
  void set_work(double /*work*/) override {}
  bool is_checked() const override { return request_.checking != Checking::None; }
  void show(std::string_view /*what*/, double /*value*/) override {}
  void save(std::string_view /*port*/, const std::function<std::string()>& /*make*/) override {}

  void expect(bool holds, std::string_view what) override {
    if (!holds && is_checked()) throw InputError("under QEMU it is not so that {}", what);
  }

 private:
  uint32_t allocate_bytes(uint64_t size) override {
    if (used_ + size > kSharedBytes) throw InputError("its data do not fit");
    return kSharedBase + std::exchange(used_, round_up(used_ + size + 1, 64));
  }

  void* bytes_at(uint32_t address, uint64_t /*size*/) override {
    return shared_ + (address - kSharedBase);
  }

  void execute_bytes(void* job, size_t size, const Pipes& /*pipes*/) override {
    std::memcpy(shared_, &size, sizeof size);
    std::memcpy(shared_ + kJobOffset, job, size);
    if (std::system("exec qemu-riscv32 workload.riscv") != 0)
      throw InputError("it fails under QEMU");
    std::memcpy(job, shared_ + kJobOffset, size);
  }

  const Request& request_;
  Random random_;
  char* shared_ = nullptr;
  uint64_t used_ = kDataOffset;
};

int measure(const Options& options) {
  for (const Entry& entry : catalogue()) {
    if (options.files != std::vector{entry.name}) continue;
    const Request request(entry, options);
    QemuRun run(request);
    entry.workload.run(run);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    fmt::print("{:.3f}\n", seconds(usage.ru_utime) + seconds(usage.ru_stime));
    return 0;
  }
  throw InputError("name one workload");
}

constexpr RunTool kTool{
    .name = "bench-under-qemu",
    .purpose = "Runs ./workload.riscv on a workload's input, for bench/workloads.",
    .examples = "  bench-under-qemu fft --size large\n",
    .extra_options = kWorkloadOptions,
    .usage = "NAME [OPTIONS]"};

}  // namespace
}  // namespace paag::workloads

int main(int argc, char** argv) {
  return paag::workloads::kTool.main(argc, argv, paag::workloads::measure);
}
