// A stage is the outlined loop less all that it does not need. A value is sent, passed on and
// received at the very place where it is computed, so all stages agree on the order of the words.

#include "compiler/pipeline/stages.h"

#include <fmt/core.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <bit>
#include <set>

#include "compiler/backend/PaagBackend.h"
#include "compiler/pipeline/marked_loop.h"
#include "kernels/abi/machine.h"
#include "kernels/abi/pipeline.h"
#include "support/error.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

constexpr size_t kMostUnrolling = 4;
constexpr size_t kUnrolledSize = 128;  // instructions
constexpr int kLongestSide = 1 << PAAG_PLACE_FIELD_BITS;
constexpr std::array<const char*, PAAG_SIDES> kSideIn{"west", "north", "east"};
constexpr std::array<const char*, PAAG_SIDES> kSideOut{"east", "south", "west"};

// The words of one route.
class Channels {
 public:
  Channels(Module& module, int route) : layout_(module.getDataLayout()) {
    Type* word = Type::getInt32Ty(module.getContext());
    receive = module.getOrInsertFunction(fmt::format("__paag_recv_{}", kSideIn[route / PAAG_SIDES]),
                                         word);
    send = module.getOrInsertFunction(fmt::format("__paag_send_{}", kSideOut[route % PAAG_SIDES]),
                                      Type::getVoidTy(module.getContext()), word);
    for (FunctionCallee builtin : {receive, send}) {
      cast<Function>(builtin.getCallee())->setDoesNotThrow();
      cast<Function>(builtin.getCallee())->setOnlyAccessesInaccessibleMemory();
    }
  }

  void send_value(IRBuilder<>& builder, Value* value) const {
    Type* type = value->getType();
    if (type->isAggregateType()) {
      for (unsigned part = 0; part < parts_of(type); ++part) {
        send_value(builder, builder.CreateExtractValue(value, part));
      }
      return;
    }
    const unsigned bits = layout_.getTypeSizeInBits(type);
    if (type->isPtrOrPtrVectorTy())
      value = builder.CreatePtrToInt(value, layout_.getIntPtrType(type));
    value = builder.CreateBitCast(value, builder.getIntNTy(bits));
    for (unsigned low = 0; low < bits; low += 32) {
      builder.CreateCall(
          send, builder.CreateZExtOrTrunc(builder.CreateLShr(value, low), builder.getInt32Ty()));
    }
  }

  Value* receive_value(IRBuilder<>& builder, Type* type) const {
    if (type->isAggregateType()) {
      Value* value = PoisonValue::get(type);
      for (unsigned part = 0; part < parts_of(type); ++part) {
        Type* part_type = ExtractValueInst::getIndexedType(type, part);
        value = builder.CreateInsertValue(value, receive_value(builder, part_type), part);
      }
      return value;
    }
    const unsigned bits = layout_.getTypeSizeInBits(type);
    Value* value = builder.getIntN(bits, 0);
    for (unsigned low = 0; low < bits; low += 32) {
      CallInst* word = builder.CreateCall(receive);
      if (bits < 32) {
        word->setMetadata(
            LLVMContext::MD_range,
            MDBuilder(builder.getContext()).createRange(APInt(32, 0), APInt(32, 1U << bits)));
      }
      value = builder.CreateOr(
          builder.CreateShl(builder.CreateZExtOrTrunc(word, value->getType()), low), value);
    }
    if (!type->isPtrOrPtrVectorTy()) return builder.CreateBitCast(value, type);
    return builder.CreateIntToPtr(builder.CreateBitCast(value, layout_.getIntPtrType(type)), type);
  }

  FunctionCallee receive, send;

 private:
  static unsigned parts_of(const Type* type) {
    return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
  }

  const DataLayout& layout_;
};

// For route 0.
Function* make_stage(Function& whole, const Slice& slice, const Instructions& sent,
                     const PostDominatorTree& joins) {
  ValueToValueMapTy copies;
  Function* stage = CloneFunction(&whole, copies);
  stage->addFnAttr(PaagFuseChannelsAttribute);
  const Channels channels(*whole.getParent(), 0);
  std::vector<Instruction*> unneeded;
  for (BasicBlock& block : whole) {
    auto* own_block = cast<BasicBlock>(copies[&block]);
    IRBuilder<> builder(own_block, own_block->getFirstInsertionPt());
    for (Instruction& original : block) {
      auto* inst = cast<Instruction>(copies[&original]);
      if (inst->isTerminator()) break;
      if (!isa<PHINode>(inst)) builder.SetInsertPoint(inst->getNextNode());
      builder.SetCurrentDebugLocation(inst->getDebugLoc());
      Value* value = inst;
      if (!slice.executed.contains(&original)) {
        value = slice.received.contains(&original)
                    ? channels.receive_value(builder, inst->getType())
                : inst->use_empty() ? nullptr
                                    : PoisonValue::get(inst->getType());
        if (value != nullptr) inst->replaceAllUsesWith(value);
        unneeded.push_back(inst);
      }
      if (sent.contains(&original)) channels.send_value(builder, value);
    }
    // Nothing that this stage does lies between such a branch and the place where its ways meet.
    if (succ_size(&block) > 1 && !slice.executed.contains(block.getTerminator())) {
      own_block->getTerminator()->eraseFromParent();
      BranchInst::Create(cast<BasicBlock>(copies[joins[&block]->getIDom()->getBlock()]), own_block);
    }
  }
  for (Instruction* inst : unneeded) inst->eraseFromParent();
  removeUnreachableBlocks(*stage);
  return stage;
}

// In a short stage, the count and the taken branch would be much of the time.
void unroll(Function& stage, FunctionAnalysisManager& analyses) {
  const std::vector<Loop*> loops = canonical_loops(stage, analyses).getTopLevelLoops();
  if (loops.size() != 1 || !loops[0]->isInnermost() || stage.hasOptSize()) return;
  const unsigned times =
      std::bit_floor(std::min(kMostUnrolling, kUnrolledSize / size_of(*loops[0])));
  if (times > 1) unroll_loop(*loops[0], times, analyses);
  analyses.invalidate(stage, PreservedAnalyses::none());
  for (Loop* loop : analyses.getResult<LoopAnalysis>(stage)) loop->setLoopAlreadyUnrolled();
}

Function* with_route(Function& stage, int route) {
  const Channels from(*stage.getParent(), 0);
  const Channels to(*stage.getParent(), route);
  ValueToValueMapTy copies;
  for (auto [old, replacement] :
       {std::pair(from.receive, to.receive), std::pair(from.send, to.send)}) {
    copies[old.getCallee()] = replacement.getCallee();
  }
  return CloneFunction(&stage, copies);
}

// Those that each stage has on some array.
std::vector<std::set<int>> routes_needed(int stages, bool shared) {
  std::vector<std::set<int>> routes(stages);
  for (int cols = 1; cols <= kLongestSide; ++cols) {
    const int pes = kLongestSide * cols;
    for (int step = 0; step < (shared ? pes - pes % stages : stages); ++step) {
      routes[step % stages].insert(paag_route(step, stages, cols));
    }
  }
  return routes;
}

Constant* make_table(Module& module, Constant* contents) {
  return new GlobalVariable(module, contents->getType(), true, GlobalValue::PrivateLinkage,
                            contents);
}

}  // namespace

Constant* StageMaker::make(const mapping::Mapping& cut, Constant* fewer, bool unrolls) const {
  Function& whole = outline.function();
  Module& module = *whole.getParent();
  PointerType* pointer = PointerType::get(module.getContext(), 0);
  Constant* none = ConstantPointerNull::get(pointer);
  const int stages = cut.stages.size();
  const std::vector<std::set<int>> routes = routes_needed(stages, shared);
  std::vector<Constant*> code(stages * PAAG_ROUTES, none);

  // From the last, since a stage must come by all that the next one receives.
  Instructions sent;
  for (int number = stages - 1; number >= 0; --number) {
    Instructions wanted = sent;
    for (const int task : cut.stages[number].tasks) {
      const std::vector<Instruction*>& own = dependences.tasks()[task].instructions;
      wanted.insert(own.begin(), own.end());
    }
    const Slice slice =
        dependences.slice(wanted, [&](int task) { return cut.stage_of[task] == number; });
    Function* stage =
        make_stage(whole, slice, sent, analyses.getResult<PostDominatorTreeAnalysis>(whole));
    simplify.run(*stage, analyses);
    if (unrolls) unroll(*stage, analyses);
    for (const int route : routes[number]) {
      Function* routed = with_route(*stage, route);
      routed->setName(fmt::format("{}.stage{}of{}.{}_{}", name, number + 1, stages,
                                  kSideIn[route / PAAG_SIDES], kSideOut[route % PAAG_SIDES]));
      code[number * PAAG_ROUTES + route] = routed;
    }
    analyses.clear(*stage, "");
    stage->eraseFromParent();
    sent = slice.received;
  }
  PAAG_CHECK(sent.empty());

  return make_table(
      module,
      ConstantStruct::getAnon(
          {ConstantInt::get(Type::getInt32Ty(module.getContext()), stages),
           make_table(module, ConstantArray::get(ArrayType::get(pointer, code.size()), code)),
           fewer != nullptr ? fewer : none}));
}

}  // namespace paag::pipeline
