#include "tools/debugger/replay.h"

#include "sim/machine.h"

namespace paag::debugger {

Origin::Origin(const Settings& chosen, RunOptions run, Device& loaded, Address argument_list)
    : settings(chosen),
      options(std::move(run)),
      program(loaded.program()),
      arguments(argument_list),
      memory(loaded.copy_out(program.data_begin(),
                             loaded.memory().heap_end() - program.data_begin(), "the heap")) {}

Replay::Replay(const Origin& origin, RunOptions options, Host* console)
    : origin_(origin), options_(std::move(options)), console_(console) {
  restart();
}

void Replay::restart() {
  device_.reset();
  Host& host = *this;
  device_ = std::make_unique<Device>(origin_.settings, options_, origin_.program, host);
  const Address data = origin_.program.data_begin();
  device_->allocate(data + origin_.memory.size() - device_->memory().heap_end(), "the input");
  device_->copy_in(data, origin_.memory);
  device_->chip().start(origin_.arguments);
  now_ = input_read_ = calls_ = 0;
  has_run_out_ = false;
}

void Replay::go_to(Cycle cycle, Observer* observer) {
  if (ending_) cycle = std::min(cycle, ending_->last);
  const bool is_past_fault = has_run_out_ && ending_->result.stop.cause == Stop::Cause::Fault;
  if (cycle < now_ || is_past_fault) restart();
  if (has_run_out_) return;
  Chip& chip = device_->chip();
  chip.watch(observer, !options_.translation.breakpoints.empty());
  const bool goes_on = chip.advance_to(cycle) && !machine().controller.stopped();
  chip.watch(nullptr);
  now_ = cycle;
  if (!goes_on && (!ending_ || cycle == ending_->last)) run_out();
}

Device& Replay::run_out() {
  if (std::exchange(has_run_out_, true)) return *device_;
  device_->chip().advance_to(kNever);
  const RunResult result = device_->finish();
  now_ = result.stop.cycle + (result.stop.cause == Stop::Cause::Exit ? 1 : 0);
  ending_ = {result, device_->explain(result.stop), now_};
  return *device_;
}

// Calls come in the order of simulated time, so the same in every run.
bool Replay::is_news() {
  if (++calls_ <= calls_heard_) return false;
  calls_heard_ = calls_;
  return console_ != nullptr;
}

void Replay::write(int worker, Stream stream, std::string_view text) {
  if (is_news()) console_->write(worker, stream, text);
}

void Replay::launch_ended() {
  if (is_news()) console_->launch_ended();
}

size_t Replay::read(std::span<char> buffer) {
  has_read_input_ = true;
  const size_t count = origin_.input.copy(buffer.data(), buffer.size(), input_read_);
  input_read_ += count;
  return count;
}

}  // namespace paag::debugger
