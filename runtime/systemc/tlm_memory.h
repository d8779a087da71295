// The memory behind an initiator socket, in the place of the chip's DRAM.
#pragma once

#include <fmt/core.h>

#include <tlm>

#include "sim/memory/dram.h"
#include "sim/memory/main_memory.h"

namespace paag {

class TlmMemory final : public OuterMemory {
 public:
  using Socket = tlm::tlm_initiator_socket<>;

  TlmMemory(Socket& socket, const Settings& settings)
      : socket_(socket),
        line_bytes_(settings.memory_line_bytes),
        period_(1.0 / settings.array_clock_mhz, sc_core::SC_US) {}

  void mirror(MainMemory& contents) { contents_ = &contents; }

  // Cycle 0 is now.
  void start_clock() { origin_ = sc_core::sc_time_stamp(); }

  // How long it is until `cycle`; nothing if a target that waits has let that pass.
  sc_core::sc_time time_until(Cycle cycle) const {
    const sc_core::sc_time then = origin_ + sc_core::sc_time::from_value(cycle * period_.value());
    return then - std::min(then, sc_core::sc_time_stamp());
  }

  Cycle read(Address line, Cycle asked) override {
    return transport(tlm::TLM_READ_COMMAND, line, asked);
  }
  Cycle write(Address line, Cycle asked) override {
    return transport(tlm::TLM_WRITE_COMMAND, line, asked);
  }
  void read_untimed(Address line) override { transport_untimed(tlm::TLM_READ_COMMAND, line); }
  void write_untimed(Address line) override { transport_untimed(tlm::TLM_WRITE_COMMAND, line); }

 private:
  void prepare(tlm::tlm_command command, Address line) {
    access_.set_command(command);
    access_.set_address(line);
    access_.set_data_ptr(contents_->at(line));
    access_.set_data_length(line_bytes_);
    access_.set_streaming_width(line_bytes_);
    access_.set_dmi_allowed(false);
    access_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  }

  Cycle transport(tlm::tlm_command command, Address line, Cycle asked) {
    prepare(command, line);
    sc_core::sc_time delay = time_until(asked);
    socket_->b_transport(access_, delay);
    if (!access_.is_response_ok()) fail("b_transport", access_.get_response_string());
    const uint64_t elapsed = (sc_core::sc_time_stamp() + delay - origin_).value();
    return std::max<Cycle>(asked, (elapsed + period_.value() - 1) / period_.value());
  }

  void transport_untimed(tlm::tlm_command command, Address line) {
    prepare(command, line);
    const unsigned moved = socket_->transport_dbg(access_);
    if (moved != line_bytes_) fail("transport_dbg", fmt::format("it moved {} bytes", moved));
  }

  void fail(std::string_view call, const std::string& answer) const {
    const std::string text = fmt::format("{}: {} failed to {} {} bytes at {:#x}: {}",
                                         socket_.name(), call, access_.is_read() ? "read" : "write",
                                         line_bytes_, access_.get_address(), answer);
    SC_REPORT_ERROR("paag", text.c_str());
  }

  Socket& socket_;
  uint32_t line_bytes_;
  sc_core::sc_time period_;
  sc_core::sc_time origin_;
  MainMemory* contents_ = nullptr;
  tlm::tlm_generic_payload access_;
};

}  // namespace paag
