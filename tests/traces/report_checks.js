// What holds for each report of relay.c. `stats` is its --stats; browser.sh has the rest.
const text = (selector) => document.querySelector(selector).textContent;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
function column(section, heading) {
  const table = document.querySelector(section + " .sortable");
  const index = [...table.rows[0].cells].findIndex((cell) => cell.textContent === heading);
  return [...table.tBodies[0].rows].map(({ cells }) =>
    cells[index].dataset.value ? Number(cells[index].dataset.value) : cells[index].textContent);
}

check(text("h1").startsWith('<img src=x>&"ü.elf on '), "the file's name is not text");
check(text(".file summary").includes('<img src=x>&"ü.c'), "the source's name is not text");
check(column("#overview", "part").includes('region "</script><b>region"'), "a region's name is not text");
check(all("img").length === 0, "a name has become an element");
check(document.documentElement.scrollWidth <= innerWidth, "the page is wider than the window");

const pes = all("#pes tbody tr").map((row) => [...row.cells].slice(1).map((cell) => Number(cell.dataset.value)));
check(pes.length === stats.pes.length, "PEs are missing");
stats.pes.forEach((pe, i) => {
  const expected = [pe.instructions, ...Object.values(pe.stalls)];
  check(sum(expected) === stats.cycles && `${pes[i]}` === `${expected},${stats.cycles}`, `PE ${i} has ${pes[i]}`);

  // The steps of the heat map add up to the same, but for their rounding to percents.
  const cycles = heat.cycles.slice(1).map((end, step) => (end - heat.cycles[step]) * percentAt(step, i, 0) / 100);
  check(Math.abs(sum(cycles) - pe.instructions) <= 0.005 * stats.cycles, `the heat of PE ${i}`);
});
check(Math.abs(sum(column("#energy", "energy")) / stats.energy.joules - 1) < 1e-9, "energy");

const launch = stats.launches[0];
const { alu, multiply, divide, float, float_divide } = launch.operations;
const rate = (alu + multiply + divide + float + float_divide) / launch.cycles;
const point = all("#roofline title").find((title) => title.textContent.startsWith("relay"));
check(Math.abs(point.textContent.match(/([\d.]+) a cycle/)[1] / rate - 1) < 0.01, "the roofline's point");

for (const button of all(".save")) {
  const { name, svg } = await saved(button);
  check(name.endsWith(".svg") && svg.querySelector("path"), name + " is empty");
  for (const image of svg.querySelectorAll("image")) {
    check(image.getAttribute("href").startsWith("data:image/png"), name + " lacks its picture");
  }
}
