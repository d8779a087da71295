// The default PE's pipeline. PaagSubtarget overrides the latencies for another configuration.

def PaagModel : SchedMachineModel {
  let IssueWidth = 1;
  let MicroOpBufferSize = 0;  // in order
  let LoadLatency = 2;
  let MispredictPenalty = 2;  // every taken branch pays it
  let PostRAScheduler = true;
  let CompleteModel = false;
}

// The resource's name tells PaagSubtarget which unit an instruction uses.
multiclass Pipe<Unit unit, int latency, int busy = 1> {
  let SchedModel = PaagModel in {
    let BufferSize = 0 in
    def "" : ProcResource<1>;
    def : WriteRes<unit, [!cast<ProcResource>(NAME)]> {
      let Latency = latency;
      let ReleaseAtCycles = [busy];
    }
  }
}

defm AluPipe : Pipe<AluUnit, 1>;
defm MultiplyPipe : Pipe<MultiplyUnit, 3>;
defm DividePipe : Pipe<DivideUnit, 18, 18>;
defm FloatPipe : Pipe<FloatUnit, 4>;
defm FloatDividePipe : Pipe<FloatDivideUnit, 16, 16>;
defm LoadPipe : Pipe<LoadUnit, 2>;
defm StorePipe : Pipe<StoreUnit, 1>;
defm AtomicPipe : Pipe<AtomicUnit, 1>;  // it blocks, so nothing can hide its latency
defm BranchPipe : Pipe<BranchUnit, 1>;
defm SystemPipe : Pipe<SystemUnit, 1>;

def : ProcessorModel<"paag", PaagModel, []>;
