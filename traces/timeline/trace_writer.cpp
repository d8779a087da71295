#include "traces/timeline/trace_writer.h"

#include <cerrno>
#include <cstring>

#include "support/error.h"
#include "support/extension.h"

namespace paag {
namespace {

auto maker_for(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".json") return make_perfetto_writer;
  if (extension == ".vcd") return make_vcd_writer;
  if (extension == ".log" || extension == ".txt") return make_instruction_log;
  throw InputError(
      "--trace '{}' must end in .json (a timeline for Perfetto), .vcd (waves) or .log "
      "(instructions)",
      file.string());
}

}  // namespace

void check_trace_extension(const std::filesystem::path& file) { maker_for(file); }

std::unique_ptr<TraceWriter> make_trace_writer(const TraceSubject& subject) {
  return maker_for(subject.file)(subject);
}

TraceWriter::TraceWriter(const TraceSubject& subject)
    : subject_(subject), file_(std::fopen(subject.file.c_str(), "wbe"), std::fclose) {
  if (!file_) error_ = errno;
}

void TraceWriter::flush() {
  if (error_ == 0 &&
      std::fwrite(buffer_.data(), 1, buffer_.size(), file_.get()) != buffer_.size()) {
    error_ = errno;
  }
  buffer_.clear();
}

void TraceWriter::close() {
  flush();
  if (error_ == 0 && std::fclose(file_.release()) != 0) error_ = errno;
  if (error_ != 0) {
    throw InputError("cannot write '{}': {}", subject_.file.string(), std::strerror(error_));
  }
}

}  // namespace paag
