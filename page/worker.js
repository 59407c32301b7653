// Runs the checker and Python, away from the page.
import { Directory, Fd, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import replay from "./replay.py";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const SIGUSR1 = 10;

function unpack(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": "application/wasm" } });
}

async function startPython(parts) {
  const load = async (name) => import(`data:text/javascript,${encodeURIComponent(await unpack(parts[name]).text())}`);
  self.fetch = async (address) => unpack(parts[String(address).split("/").pop()]);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(load));
  const pyodide = await loadPyodide({ indexURL: "file:///parts/", createPyodideModule, jsglobals: {} });
  pyodide.setStdin({ error: true });

  // A run that is repeated must meet the same clock and the same chance.
  let clock = 0, chance = 0, ticked = 0;
  const rewind = (seconds, seed) => void ([clock, chance] = [Math.floor(seconds * 1000), seed]);
  const nextByte = () => (chance = (Math.imul(chance, 1664525) + 1013904223) | 0) >>> 24;
  Date.now = () => clock++;
  crypto.getRandomValues = (array) => (array.set(array.map(nextByte)), array);
  // Python looks here for a signal every few instructions.
  pyodide.setInterruptBuffer({
    get 0() {
      return performance.now() - ticked > 250 ? ((ticked = performance.now()), SIGUSR1) : 0;
    },
    set 0(_) {},
  });
  const serve = pyodide.runPython(replay, { globals: pyodide.toPy({ rewind }), filename: "replay.py" });

  // Each job gets Python's memory as it is now. Starting afresh would take seconds.
  const memory = pyodide._module.HEAP8.slice();
  return () => (pyodide._module.HEAP8.fill(0, memory.length).set(memory), serve);
}

// The checker's standard input and output. Each line that it prints is answered at once.
class Line extends Fd {
  asked = "";
  answer = new Uint8Array();
  launches = 0;
  constructor(serve) {
    super();
    this.serve = serve;
  }
  fd_write(bytes) {
    this.asked += decoder.decode(bytes, { stream: true });
    if (this.asked.endsWith("\n")) {
      if (this.asked.startsWith('{"launch"')) this.launches++;
      postMessage({ launches: this.launches });
      [this.answer, this.asked] = [encoder.encode(`${this.serve(this.asked)}\n`), ""];
    }
    return { ret: 0, nwritten: bytes.length };
  }
  fd_read(size) {
    const data = this.answer.subarray(0, size);
    this.answer = this.answer.subarray(size);
    return { ret: 0, data };
  }
}

async function carryOut({ assignment, own, files }, checker, freshPython) {
  const job = encoder.encode(JSON.stringify({ assignment, files: [...files.keys()] }));
  const all = [["job", job], ...(own ? [["assignment", own]] : []), ...[...files.values()].entries()];
  const root = new Map([["made", new Directory([])], ...all.map(([name, bytes]) => [`${name}`, new File(bytes)])]);
  const line = new Line(freshPython());
  const wasi = new WASI(["guess"], [], [line, line, new OpenFile(new File([])), new PreopenDirectory("/", root)], { debug: false });
  wasi.start(await WebAssembly.instantiate(checker, { wasi_snapshot_preview1: wasi.wasiImport }));
  return JSON.parse(decoder.decode(root.get("answer").data));
}

// The first message has the parts, and each of the others a job.
onmessage = ({ data: parts }) => {
  const ready = Promise.all([WebAssembly.compileStreaming(unpack(parts["guess.wasm"])), startPython(parts)]);
  onmessage = ({ data: job }) =>
    ready.then((both) => carryOut(job, ...both)).then((answer) => postMessage({ answer }), (error) => postMessage({ crash: `${error}` }));
};
