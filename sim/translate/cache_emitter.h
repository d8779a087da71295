// A data cache hit as LLVM IR: DataCache::hits, then load or store.
#pragma once

#include "sim/memory/data_cache.h"
#include "sim/translate/ir_math.h"

namespace paag {

// Works on one address, or on a vector of them whose lanes' caches lie one after the other.
class CacheAccess {
 public:
  using Word = IrMath::Word;
  using Truth = IrMath::Truth;

  // With `issuing` null, all lanes take part.
  CacheAccess(IrMath::Builder& ir, const DataCacheLayout& layout, llvm::Value* caches,
              uint32_t lanes, llvm::Value* address, uint32_t bytes, llvm::Value* issuing);

  // In each lane, even those that do not take part.
  Truth misses(bool is_store);

  // The rest only where no lane that takes part misses.
  void note_use(llvm::Value* now);

  // Makes a line of the scratchpad miss again.
  void close_scratchpad();

  // Prepares for an address that moves by `stride` at each step. Gives the steps that each lane has
  // left in its line, or null if it stays.
  llvm::Value* follow(int32_t stride);

  // `moved` is how far a followed address has come.
  Word load(llvm::Value* moved = nullptr);
  void store(llvm::Value* value, llvm::Value* moved = nullptr);

 private:
  using Value = llvm::Value;

  Value* lane_of(Value* values, uint32_t lane);
  Value* with_lane(Value* values, uint32_t lane, Value* value);
  Value* place(Value* index, uint32_t stride, uint32_t lane, size_t offset);
  Value* header_field(uint32_t lane, size_t offset);
  void locate();
  Value* data(uint32_t lane, Value* moved);

  IrMath::Builder& ir_;
  IrMath math_;
  const DataCacheLayout& layout_;
  Value* caches_;
  Value* issuing_;
  uint32_t bytes_;
  Word tag_;
  Word offset_;  // aligned even in a lane that does not take part, to stay in the spare slot
  llvm::SmallVector<Value*> hints_;
  llvm::SmallVector<Value*> places_;
};

}  // namespace paag
