/* Where a workload under QEMU finds its data. The job lies at the start, after its size. */
#pragma once

enum { kSharedBase = 0x48000000, kSharedBytes = 0x60000000, kJobOffset = 64, kDataOffset = 4096 };
