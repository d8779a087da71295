
// The heat maps. After the steps of the run, the data has one more for the whole of it.
const heat = JSON.parse(document.getElementById("heat-data").textContent);
const shares = atob(heat.shares);
const peCount = heat.rows * heat.cols;
const stepCount = heat.cycles.length - 1;
const [causeChoice, stepChoice, readout, overTime, ofArray, arrayTitle] =
  ["heat-cause", "heat-step", "heat-readout", "heat-over-time", "heat-of-array", "array-title"]
    .map((id) => document.getElementById(id));

function percentAt(step, pe, cause = causeChoice.selectedIndex) {
  return shares.charCodeAt((step * peCount + pe) * causeChoice.length + cause);
}

// `across` is from 0 to 1.
function stepAt(across) {
  const next = heat.cycles.findIndex((cycle) => cycle > across * heat.cycles[stepCount]);
  return next < 0 ? stepCount - 1 : Math.max(next - 1, 0);
}

function describeStep(step) {
  if (step === stepCount) return "whole run";
  const [begin, end] = [heat.cycles[step], heat.cycles[step + 1] - 1];
  return `${begin.toLocaleString("en")}–${end.toLocaleString("en")}`;
}

const palette = Array.from({ length: 101 }, (_, percent) => {
  const place = percent / 100 * (heat.colours.length - 1);
  const below = Math.min(Math.floor(place), heat.colours.length - 2);
  return [16, 8, 0].map((shift) => {
    const [low, high] = [below, below + 1].map((stop) => heat.colours[stop] >> shift & 255);
    return low + (high - low) * (place - below);
  }).concat(255);
});

// The colours reach up to the largest share that is shown.
function paint(image, width, height, percentOf) {
  const percents = Uint8Array.from({ length: width * height },
    (_, i) => percentOf(i % width, Math.floor(i / width)));
  const most = percents.reduce((a, b) => Math.max(a, b), 1);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pixels = new ImageData(width, height);
  percents.forEach((percent, i) => pixels.data.set(palette[Math.round(100 * percent / most)], 4 * i));
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  image.setAttribute("href", canvas.toDataURL());
  image.ownerSVGElement.querySelector(".most").textContent = `${most}%`;
}

function paintArray() {
  const step = stepChoice.valueAsNumber;
  paint(ofArray, heat.cols, heat.rows, (col, row) => percentAt(step, row * heat.cols + col));
  arrayTitle.textContent = `${causeChoice.value}, ${describeStep(step)}`;
}

// Where there are more PEs than lines of pixels, a line shows the mean of several.
function paintAll() {
  const width = 1024;
  const columns = Array.from({ length: width }, (_, x) => stepAt((x + 0.5) / width));
  const lines = Math.min(peCount, 256);
  paint(overTime, width, lines, (x, y) => {
    const [first, end] = [y, y + 1].map((line) => Math.floor(line * peCount / lines));
    let sum = 0;
    for (let pe = first; pe < end; pe++) sum += percentAt(columns[x], pe);
    return Math.round(sum / (end - first));
  });
  overTime.ownerSVGElement.querySelector("[font-weight=bold]").textContent =
    `Share of cycles: ${causeChoice.value}`;
  paintArray();
}

// From 0 to just below 1, across and down.
function placeOf(event) {
  const box = event.target.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]
    .map((share) => Math.min(Math.max(share, 0), 0.99999));
}

function tell(step, pe) {
  const causes = [...causeChoice.options].map(({ value }, cause) => [percentAt(step, pe, cause), value])
    .filter(([percent]) => percent > 0).sort((a, b) => b[0] - a[0]).slice(0, 4);
  readout.textContent = `PE(${Math.floor(pe / heat.cols)},${pe % heat.cols}), ${describeStep(step)}: ` +
    causes.map(([percent, name]) => `${percent}% ${name}`).join(", ");
}

overTime.onmousemove = (event) => {
  const [across, down] = placeOf(event);
  tell(stepAt(across), Math.floor(down * peCount));
};
overTime.onclick = (event) => {
  stepChoice.value = stepAt(placeOf(event)[0]);
  paintArray();
};
ofArray.onmousemove = (event) => {
  const [across, down] = placeOf(event);
  tell(stepChoice.valueAsNumber, Math.floor(down * heat.rows) * heat.cols + Math.floor(across * heat.cols));
};
causeChoice.onchange = paintAll;
stepChoice.oninput = paintArray;
paintAll();
