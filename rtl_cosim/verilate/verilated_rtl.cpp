#include "rtl_cosim/verilate/verilated_rtl.h"

#include <dlfcn.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/raw_ostream.h>

#include "runtime/device/options.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostCacheBytes = uint64_t{512} * kMiB;
constexpr size_t kMostErrorLines = 12;

RtlSources with_bench(RtlSources sources, const VerilateOptions& options) {
  const RtlSources bench{
#include "rtl_cosim/bench.inc"
  };
  for (const auto& [name, text] : bench) sources[name] = text;
  sources["options.mk"] =
      fmt::format("OPTIMISE = -O{:d}\nWAVES = {:d}\n", options.optimise, options.waves);
  return sources;
}

std::string key_of(const RtlSources& files) {
  llvm::BLAKE3 hash;
  for (const auto& [name, text] : files)
    hash.update(fmt::format("{} {} {}", name, text.size(), text));
  return llvm::toHex(hash.final<16>(), true);
}

std::string program_path(llvm::StringRef name) {
  if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name)) return *path;
  throw InputError(
      "building the RTL needs '{}', which is not on the PATH; "
      "`scripts/install-packages build` installs it",
      name.str());
}

// From the first error on.
std::string errors_in(llvm::StringRef log) {
  size_t first = std::min(log.find("%Error"), log.find_insensitive("error"));
  first = first == llvm::StringRef::npos ? 0 : log.rfind('\n', first) + 1;
  llvm::SmallVector<llvm::StringRef> lines;
  log.substr(first).split(lines, '\n');
  llvm::erase_if(lines, [](llvm::StringRef line) { return line.starts_with("make"); });
  lines.truncate(std::min(lines.size(), kMostErrorLines));
  return llvm::StringRef(llvm::join(lines, "\n")).rtrim().str();
}

void build(const RtlSources& files, const fs::path& work, const fs::path& library) {
  program_path("verilator");
  const std::string make = program_path("make");
  fs::remove_all(work);
  const auto tidy = llvm::make_scope_exit([&] {
    std::error_code ignored;
    fs::remove_all(work, ignored);
  });
  write_sources(files, work);

  const std::string log = work / "log";
  const std::string jobs = fmt::format("-j{}", llvm::hardware_concurrency().compute_thread_count());
  if (llvm::sys::ExecuteAndWait(make, {make, "-s", jobs, "-C", work.native()}, std::nullopt,
                                {llvm::StringRef(), log, log}) != 0) {
    throw InputError("the RTL does not build:\n{}", errors_in(read_file(log)));
  }
  fs::rename(work / "rtl.so", library);
}

// Libraries stay loaded, since Verilator's leave destructors for the end of the thread.
TestbenchFactory* load(const fs::path& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return nullptr;
  return reinterpret_cast<TestbenchFactory*>(dlsym(handle, kTestbenchFactoryName));
}

}  // namespace

VerilatedRtl::VerilatedRtl(const RtlSources& sources, const VerilateOptions& options) {
  const RtlSources files = with_bench(sources, options);
  const fs::path folder = fs::absolute(cache_folder() / "rtl");
  const std::string key = key_of(files);

  // pruneCache() removes only files that are named like this.
  const fs::path library = folder / fmt::format("llvmcache-{}.so", key);
  factory_ = load(library);
  if (factory_ != nullptr) return;

  // Whoever has the lock builds, and the others then find the library.
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  if (!cache_folder().empty()) fs::create_directories(folder, error);
  std::optional<llvm::raw_fd_ostream> lock_file;
  if (!error) lock_file.emplace((folder / fmt::format("llvmcache-{}.lock", key)).native(), error);
  if (error) {
    throw InputError(
        "cannot keep the built RTL in '{}': {}; set XDG_CACHE_HOME to a writable folder",
        folder.string(), error.message());
  }
  llvm::Expected<llvm::sys::fs::FileLocker> lock = lock_file->lock();
  if (!lock) throw InputError("cannot lock '{}': {}", folder.string(), toString(lock.takeError()));

  factory_ = load(library);
  if (factory_ != nullptr) return;
  if (options.note) options.note("building the RTL for this configuration, once");
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = kMostCacheBytes;
  llvm::pruneCache(folder.string(), policy);
  build(files, folder / ("building-" + key), library);
  factory_ = load(library);
  if (factory_ == nullptr) throw InputError("cannot load the RTL that was built: {}", dlerror());
}

std::unique_ptr<Testbench> VerilatedRtl::instantiate(BenchWorld& world) const {
  return std::unique_ptr<Testbench>(factory_(world));
}

}  // namespace paag
