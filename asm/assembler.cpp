#include "asm/assembler.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCStreamer.h>

#include "asm/PaagExpansionGuard.h"
#include "asm/machine_code_context.h"
#include "support/byte_order_mark.h"
#include "support/error.h"

namespace paag {
namespace {

// Keeps the messages of the first few mistakes: a file that is not assembly has one on each line.
class Messages {
 public:
  explicit Messages(MachineCodeContext& mc) {
    mc.sources.setDiagHandler([](const llvm::SMDiagnostic& message,
                                 void* self) { static_cast<Messages*>(self)->add(message); },
                              this);
    mc.context.setDiagnosticHandler(
        [this](const llvm::SMDiagnostic& message, auto&&...) { add(message); });
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr int kMostMessages = 20;
  static constexpr size_t kLongestQuotedLine = 200;

  void add(const llvm::SMDiagnostic& message) {
    const bool follows_from_earlier = count_ > 0 && !message.getLoc().isValid();
    // The layout reports a mistake on each of its passes.
    const bool repeats =
        message.getLoc() == last_.getLoc() && message.getMessage() == last_.getMessage();
    if (follows_from_earlier || repeats || ++count_ > kMostMessages) return;
    last_ = message;
    llvm::raw_string_ostream out(text_);
    const llvm::StringRef line = message.getLineContents();
    if (line.starts_with(kByteOrderMark)) {
      out << message.getFilename()
          << ": an included file cannot start with a byte-order mark; save it without one\n";
      count_ = kMostMessages;
    } else if (line.size() <= kLongestQuotedLine && llvm::all_of(line, [](char c) {
                 return c == '\t' || static_cast<uint8_t>(c) >= ' ';
               })) {
      message.print(nullptr, out, /*ShowColors=*/false);
    } else {
      out << message.getFilename() << ':' << message.getLineNo() << ": " << message.getMessage()
          << '\n';
    }
  }

  std::string text_;
  llvm::SMDiagnostic last_;
  int count_ = 0;
};

std::unique_ptr<llvm::MCStreamer> make_streamer(MachineCodeContext& mc,
                                                llvm::raw_pwrite_stream& out) {
  std::unique_ptr<llvm::MCAsmBackend> backend(
      mc.target.createMCAsmBackend(*mc.subtarget, *mc.registers, mc.options));
  std::unique_ptr<llvm::MCCodeEmitter> emitter(
      mc.target.createMCCodeEmitter(*mc.instructions, mc.context));
  auto writer = backend->createObjectWriter(out);
  std::unique_ptr<llvm::MCStreamer> streamer(
      mc.target.createMCObjectStreamer(mc.triple, mc.context, std::move(backend), std::move(writer),
                                       std::move(emitter), *mc.subtarget));
  streamer->emitCFISections(/*EH=*/false, /*Debug=*/true);
  return streamer;
}

}  // namespace

std::string assemble(std::string_view source, const std::string& file_name,
                     const AssemblerOptions& options) {
  if (source.find('\0') != std::string_view::npos) {
    throw InputError("'{}' {}", file_name, llvm::PaagNotText);
  }
  MachineCodeContext mc;
  mc.sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(without_byte_order_mark(source), file_name), {});
  mc.sources.setIncludeDirs(options.include_folders);
  Messages messages(mc);

  const std::unique_ptr<llvm::MCObjectFileInfo> sections(
      mc.target.createMCObjectFileInfo(mc.context, /*PIC=*/false));
  mc.context.setObjectFileInfo(sections.get());
  mc.context.setMainFileName(file_name);
  mc.context.setDwarfVersion(5);
  mc.context.setGenDwarfForAssembly(options.line_info);
  if (options.line_info) {
    mc.context.setGenDwarfRootFile(file_name, source);
    // Labels of data get their lines too, for the linker's messages.
    for (llvm::MCSection* data :
         {sections->getDataSection(), sections->getBSSSection(), sections->getReadOnlySection()}) {
      mc.context.addGenDwarfSection(data);
    }
  }

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream out(object);
  const auto streamer = make_streamer(mc, out);
  const std::unique_ptr<llvm::MCAsmParser> parser(
      llvm::createMCAsmParser(mc.sources, mc.context, *streamer, *mc.syntax));
  const std::unique_ptr<llvm::MCTargetAsmParser> instruction_parser(
      mc.target.createMCAsmParser(*mc.subtarget, *parser, *mc.instructions, mc.options));
  parser->setTargetParser(*instruction_parser);

  if (parser->Run(/*NoInitialTextSection=*/false)) {
    throw InputError("{}", llvm::StringRef(messages.text()).rtrim().str());
  }
  llvm::errs() << messages.text();
  return std::string(object);
}

}  // namespace paag
