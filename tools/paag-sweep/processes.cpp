#include "tools/paag-sweep/processes.h"

#include <fcntl.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <list>

#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace paag::sweep {
namespace {

// The first call blocks them, so that none is missed between two waits.
const sigset_t& deferred_signals() {
  static const sigset_t kSignals = [] {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM}) sigaddset(&signals, signal);
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    return signals;
  }();
  return kSignals;
}

bool redirect(int stream, const std::filesystem::path& file, int flags) {
  return dup2(open(file.c_str(), flags | O_CLOEXEC, 0666), stream) == stream;
}

// posix_spawn cannot tie the child's life to ours. We have one thread, so the child may do
// anything.
pid_t spawn(Process process) {
  const sigset_t& signals = deferred_signals();
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw InputError("cannot start a process: {}; lower -j", std::strerror(errno));
  // In a group of its own, so that a time-out also ends what it has started.
  setpgid(child, 0);
  if (child > 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
  for (std::string& variable : process.environment) putenv(variable.data());
  std::vector<char*> words;
  for (std::string& word : process.words) words.push_back(word.data());
  words.push_back(nullptr);
  constexpr int kWrite = O_WRONLY | O_CREAT | O_TRUNC;
  if (getppid() == parent && redirect(STDERR_FILENO, process.errors, kWrite) &&
      redirect(STDOUT_FILENO, process.output, kWrite) &&
      redirect(STDIN_FILENO, process.input, O_RDONLY) && chdir(process.folder.c_str()) == 0) {
    execvp(words[0], words.data());
  }
  fmt::print(stderr, "cannot start '{}': {}\n", words[0], std::strerror(errno));
  _exit(127);
}

struct Child {
  size_t index;
  double timeout;
  pid_t pid;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  // Ends its group, and collects it.
  int finish() const {
    kill(-pid, SIGKILL);
    int status = 0;
    waitpid(pid, &status, 0);
    return status;
  }

  std::optional<Ending> poll() const {
    // Left uncollected, it keeps its group's number from being used again.
    siginfo_t info{};
    waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT);
    const std::chrono::duration<double> age = std::chrono::steady_clock::now() - start;
    const bool is_running = info.si_pid == 0;
    if (is_running && (timeout == 0 || age.count() < timeout)) return std::nullopt;
    const int status = finish();
    if (WIFEXITED(status)) return Ending{WEXITSTATUS(status)};
    return Ending{128 + WTERMSIG(status), WTERMSIG(status), is_running};
  }
};

struct TemporaryFile {
  llvm::SmallString<128> path;
  llvm::FileRemover remover;

  TemporaryFile() {
    if (const auto error = llvm::sys::fs::createTemporaryFile("paag-sweep", "txt", path)) {
      throw InputError("cannot make a temporary file: {}; set TMPDIR", error.message());
    }
    remover.setFile(path);
  }
};

}  // namespace

void rest(double seconds) {
  const auto whole = static_cast<time_t>(seconds);
  const timespec most{whole, static_cast<long>((seconds - whole) * 1e9)};
  const int signal = sigtimedwait(&deferred_signals(), nullptr, &most);
  if (signal == SIGINT || signal == SIGTERM) throw Interrupted{signal};
}

void run_processes(size_t count, size_t at_once, const std::function<Process(size_t)>& describe,
                   const std::function<void(size_t, Ending)>& ended,
                   const std::function<void()>& waiting) {
  constexpr double kTimeoutResolution = 0.1;
  std::list<Child> children;
  const auto end_all = llvm::make_scope_exit([&] {
    for (const Child& child : children) child.finish();
  });
  for (size_t next = 0; next < count || !children.empty(); waiting()) {
    for (; next < count && children.size() < at_once; ++next) {
      const Process process = describe(next);
      children.push_back({next, process.timeout, spawn(process)});
    }
    rest(kTimeoutResolution);
    for (auto child = children.begin(); child != children.end();) {
      const size_t index = child->index;
      const std::optional<Ending> ending = child->poll();
      child = ending ? children.erase(child) : std::next(child);
      if (ending) ended(index, *ending);
    }
  }
}

Answer ask(const Words& words, const std::filesystem::path& folder) {
  TemporaryFile output;
  TemporaryFile errors;
  const Process process{.words = words,
                        .folder = folder,
                        .output = output.path.c_str(),
                        .errors = errors.path.c_str()};
  int status = 0;
  run_processes(
      1, 1, [&](size_t) { return Process(process); },
      [&](size_t, Ending ending) { status = ending.status; });
  return {status,
          llvm::StringRef(read_file(status == 0 ? process.output : process.errors)).trim().str()};
}

std::filesystem::path find_program(const std::string& name, const std::filesystem::path& folder) {
  const bool is_path = name.find('/') != std::string::npos;
  std::filesystem::path path = (is_path ? folder : installation_folder() / "bin") / name;
  if (llvm::sys::fs::can_execute(path.string())) return path;
  if (is_path)
    throw InputError("'{}' is missing, or is no program", path.lexically_normal().string());
  if (const auto found = llvm::sys::findProgramByName(name))
    return std::filesystem::absolute(*found);
  throw InputError("there is no program '{}' beside paag-sweep or on the PATH{}", name,
                   exists(folder / name) ? fmt::format("; did you mean './{}'?", name) : "");
}

std::string last_message(const std::filesystem::path& log) {
  constexpr size_t kLongest = 400;
  const auto file = llvm::MemoryBuffer::getFile(log.string(), false, false);
  for (llvm::StringRef text = file ? (*file)->getBuffer().rtrim() : ""; !text.empty();) {
    const size_t start = text.rfind('\n') + 1;
    if (text[start] != ' ') return text.substr(start, kLongest).str();
    text = text.take_front(start).rtrim();
  }
  return "";
}

}  // namespace paag::sweep
