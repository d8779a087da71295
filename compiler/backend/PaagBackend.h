// What a front end needs of the code generator.
#pragma once

namespace llvm {

// Puts the code generator in LLVM's registry, under PaagTriple. Safe to call from any thread.
void registerPaagBackend();

// A function attribute named with this prefix and a pipe of PaagSchedule.td, such as
// "paag-latency-LoadPipe"="3", replaces that pipe's latency for scheduling.
inline constexpr const char* PaagLatencyAttribute = "paag-latency-";

// A function attribute that lets one instruction wait on several channels at once.
inline constexpr const char* PaagFuseChannelsAttribute = "paag-fuse-channels";

// A function attribute for code that ends its worker, and so need keep no caller's registers.
inline constexpr const char* PaagEndsWorkerAttribute = "paag-ends-worker";

}  // namespace llvm
