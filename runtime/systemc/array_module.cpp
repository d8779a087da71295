#include <paag/array_module.h>

#include <chrono>

#include "runtime/device/bindings.h"
#include "runtime/device/console.h"
#include "runtime/device/report.h"
#include "runtime/systemc/tlm_memory.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

// The translator runs LLVM's code generator on this thread's stack.
constexpr size_t kStackBytes = 8 * size_t{kMiB};

Options read_options(const std::vector<std::string>& words) {
  Options options = parse_options(words);
  if (options.files.size() != 1)
    throw InputError("give an ArrayModule one program, then its run options");
  if (options.run.engine != Engine::Fast)
    throw InputError("an ArrayModule has the fast engine alone");
  return options;
}

RunOptions with_memory(RunOptions options, OuterMemory& memory) {
  options.outer_memory = &memory;
  return options;
}

}  // namespace

class ArrayModule::Model {
 public:
  enum State : uint8_t { kIdle, kRunning, kDone };

  Model(TlmMemory::Socket& socket, const std::vector<std::string>& words)
      : options(read_options(words)),
        outer(socket, options.settings),
        device(options.settings, with_memory(options.run, outer),
               {options.files.front(), read_file(options.files.front())}, console) {
    outer.mirror(device.memory());
    check_outputs(device, options.outputs);
    load_inputs(device, options.inputs);
    check_result_files(options);
    device.record(options.recording, options.technology);
    arguments = device.load_arguments(options.arguments);
  }

  // Of the program's code, data and heap.
  void for_each_line(void (TlmMemory::*move)(Address)) {
    for (Address line = PAAG_TEXT_BASE; line < device.memory().heap_end();
         line += options.settings.memory_line_bytes)
      (outer.*move)(line);
  }

  Report report() const {
    return {options, device.program(), result, name_of(Engine::Fast), seconds};
  }

  Options options;
  Console console{stdout, stderr, nullptr};
  TlmMemory outer;
  Device device;
  Address arguments = 0;
  sc_core::sc_event started;
  State state = kIdle;
  RunResult result;
  double seconds = 0;
};

ArrayModule::ArrayModule(const sc_core::sc_module_name& name, const std::vector<std::string>& words)
    : sc_module(name), model_(std::make_unique<Model>(memory, words)) {
  control.register_b_transport(this, &ArrayModule::access_register);
  SC_HAS_PROCESS(ArrayModule);
  SC_THREAD(run);
  set_stack_size(kStackBytes);
}

ArrayModule::~ArrayModule() = default;

uint32_t ArrayModule::address_of(const std::string& symbol) const {
  return model_->device.global(symbol).address;
}

std::string ArrayModule::summary() const {
  if (model_->state != Model::kDone)
    throw InputError("'{}' has no summary until it is done", name());
  const Stop& stop = model_->result.stop;
  return stop.cause == Stop::Cause::Exit ? model_->report().summary()
                                         : model_->device.explain(stop) + '\n';
}

void ArrayModule::start_of_simulation() { model_->for_each_line(&TlmMemory::write_untimed); }

void ArrayModule::access_register(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  const uint64_t address = access.get_address();
  const bool is_done = model_->state == Model::kDone;
  const Cycle cycles = is_done ? model_->result.statistics.cycles : 0;
  const std::array<uint64_t, 5> registers{
      0, model_->state, is_done ? static_cast<uint64_t>(exit_status(model_->result.stop)) : 0,
      cycles, cycles >> 32};
  tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
  if (address % kWordBytes != 0 || address / kWordBytes >= registers.size()) {
    status = tlm::TLM_ADDRESS_ERROR_RESPONSE;
  } else if (access.get_data_length() != kWordBytes) {
    status = tlm::TLM_BURST_ERROR_RESPONSE;
  } else if (access.get_byte_enable_ptr() != nullptr) {
    status = tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  } else if (access.is_read()) {
    write_value(access.get_data_ptr(), kWordBytes, registers[address / kWordBytes]);
  } else if (access.is_write() && address == kStart && model_->state == Model::kIdle) {
    model_->state = Model::kRunning;
    model_->started.notify(delay);
  } else if (access.is_write()) {
    status = tlm::TLM_COMMAND_ERROR_RESPONSE;
  }
  access.set_response_status(status);
}

void ArrayModule::run() {
  Model& model = *model_;
  done.write(false);
  wait(model.started);
  model.outer.start_clock();
  const auto began = std::chrono::steady_clock::now();
  Chip& chip = model.device.chip();
  chip.start(model.arguments);
  while (chip.run_epoch()) wait(model.outer.time_until(chip.cycles_run()));
  wait(model.outer.time_until(chip.cycles_run()));

  model.result = model.device.finish();
  model.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  if (exit_status(model.result.stop) == 0 && !model.options.outputs.empty()) {
    model.for_each_line(&TlmMemory::read_untimed);
    save_outputs(model.device, model.options.outputs);
  }
  if (!model.options.statistics_file.empty())
    write_file(model.options.statistics_file, model.report().json());
  model.device.save_recording(model.result);
  model.state = Model::kDone;
  done.write(true);
}

}  // namespace paag
