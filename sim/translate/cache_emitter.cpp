#include "sim/translate/cache_emitter.h"

namespace paag {

using Header = DataCacheLayout::Header;
using Hint = DataCacheLayout::Hint;

CacheAccess::CacheAccess(IrMath::Builder& ir, const DataCacheLayout& layout, Value* caches,
                         uint32_t lanes, Value* address, uint32_t bytes, Value* issuing)
    : ir_(ir),
      math_(ir, address->getType()),
      layout_(layout),
      caches_(caches),
      issuing_(issuing),
      bytes_(bytes),
      tag_(math_.wrap(address) & math_.word(layout.tag_mask(bytes))),
      offset_(math_.wrap(address) & math_.word(layout.shape.line_bytes - bytes)) {
  Value* index = (tag_ * math_.word(layout.hash_factor)) >> math_.word(layout.hash_shift);
  if (issuing != nullptr) {
    index = ir.CreateSelect(issuing, index, math_.word(layout.spare_hint_index()));
  }
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    Value* entry = place(lane_of(index, lane), sizeof(Hint), lane, 0);
    Value* hint = ir.CreateLoad(ir.getIntNTy(8 * sizeof(Hint)), entry);
    hints_.push_back(ir.CreateZExt(hint, ir.getInt64Ty()));
  }
}

llvm::Value* CacheAccess::lane_of(Value* values, uint32_t lane) {
  return values->getType()->isVectorTy() ? ir_.CreateExtractElement(values, lane) : values;
}

llvm::Value* CacheAccess::with_lane(Value* values, uint32_t lane, Value* value) {
  return values->getType()->isVectorTy() ? ir_.CreateInsertElement(values, value, lane) : value;
}

llvm::Value* CacheAccess::place(Value* index, uint32_t stride, uint32_t lane, size_t offset) {
  Value* element = ir_.CreateGEP(llvm::ArrayType::get(ir_.getInt8Ty(), stride), caches_,
                                 ir_.CreateZExt(index, ir_.getInt64Ty()));
  return ir_.CreateConstGEP1_64(ir_.getInt8Ty(), element, size_t{lane} * layout_.size + offset);
}

llvm::Value* CacheAccess::header_field(uint32_t lane, size_t offset) {
  return place(hints_[lane], sizeof(Header) / DataCacheLayout::kHintScale, lane,
               layout_.headers + offset);
}

IrMath::Truth CacheAccess::misses(bool is_store) {
  const size_t field = is_store ? offsetof(Header, storable) : offsetof(Header, loadable);
  Value* tags = math_.word(0);
  for (uint32_t lane = 0; lane < hints_.size(); ++lane) {
    tags = with_lane(tags, lane, ir_.CreateLoad(ir_.getInt32Ty(), header_field(lane, field)));
  }
  return !(math_.wrap(tags) == tag_);
}

void CacheAccess::note_use(Value* now) {
  for (uint32_t lane = 0; lane < hints_.size(); ++lane)
    ir_.CreateStore(now, header_field(lane, offsetof(Header, last_use)));
}

void CacheAccess::close_scratchpad() {
  const Truth inside =
      tag_ - math_.word(PAAG_SCRATCHPAD_BASE) < math_.word(layout_.scratchpad_bytes);
  Value* closing = ir_.CreateSExt(inside, tag_.value->getType()->getWithNewBitWidth(64));
  for (uint32_t lane = 0; lane < hints_.size(); ++lane) {
    Value* both_tags = header_field(lane, 0);
    Value* before = ir_.CreateLoad(ir_.getInt64Ty(), both_tags);
    ir_.CreateStore(ir_.CreateOr(before, lane_of(closing, lane)), both_tags);
  }
}

// A lane that does not take part starts at the end of the spare slot that leaves it most steps.
llvm::Value* CacheAccess::follow(int32_t stride) {
  const Word last = math_.word(layout_.shape.line_bytes - bytes_);
  if (issuing_ != nullptr)
    offset_ = math_.wrap(ir_.CreateSelect(issuing_, offset_, stride < 0 ? last : math_.word(0)));
  locate();
  if (stride == 0) return nullptr;
  return math_.divide(stride < 0 ? offset_ : last ^ offset_, math_.word(std::abs(stride)), false);
}

void CacheAccess::locate() {
  for (size_t lane = places_.size(); lane < hints_.size(); ++lane) {
    Value* line = place(hints_[lane], layout_.shape.line_bytes / DataCacheLayout::kHintScale, lane,
                        layout_.data);
    places_.push_back(ir_.CreateGEP(ir_.getInt8Ty(), line,
                                    ir_.CreateZExt(lane_of(offset_, lane), ir_.getInt64Ty())));
  }
}

llvm::Value* CacheAccess::data(uint32_t lane, Value* moved) {
  locate();
  return moved != nullptr ? ir_.CreateGEP(ir_.getInt8Ty(), places_[lane], moved) : places_[lane];
}

IrMath::Word CacheAccess::load(Value* moved) {
  Value* values = math_.word(0);
  for (uint32_t lane = 0; lane < hints_.size(); ++lane) {
    Value* value =
        ir_.CreateAlignedLoad(ir_.getIntNTy(8 * bytes_), data(lane, moved), llvm::Align(1));
    values = with_lane(values, lane, ir_.CreateZExt(value, ir_.getInt32Ty()));
  }
  return math_.wrap(values);
}

void CacheAccess::store(Value* value, Value* moved) {
  llvm::Type* type = ir_.getIntNTy(8 * bytes_);
  for (uint32_t lane = 0; lane < hints_.size(); ++lane) {
    Value* place = data(lane, moved);
    Value* flags = ir_.CreateConstGEP1_64(ir_.getInt8Ty(), place, layout_.data_to_flags);
    ir_.CreateAlignedStore(ir_.CreateTrunc(lane_of(value, lane), type), place, llvm::Align(1));
    ir_.CreateAlignedStore(llvm::Constant::getAllOnesValue(type), flags, llvm::Align(1));
  }
}

}  // namespace paag
