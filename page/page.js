// The page's controls. All that it says about a program comes from the checker, in the worker.
const $ = (id) => document.getElementById(id);
const [encoder, pristine] = [new TextEncoder(), document.documentElement.cloneNode(true)];
const parts = Object.fromEntries([...document.querySelectorAll("[data-part]")].map((it) => [it.dataset.part, it.text]));
const MOST_BYTES = 10e6, MOST_FILES = 200;
// Python stops its own endless loops, unless they are inside one of its built-in functions.
const PATIENCE = 20_000;
let files = new Map(), own, abandon = () => {};

function newWorker() {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent($("worker").text)}`, { type: "module" });
  worker.postMessage(parts);
  return worker;
}

// It starts at once, since that takes seconds.
let worker = newWorker();

function carryOut(job) {
  abandon();
  let watchdog;
  abandon = () => (clearTimeout(watchdog), worker.terminate(), (worker = newWorker()), (abandon = () => {}));
  return new Promise((resolve) => {
    const end = (answer) => (clearTimeout(watchdog), (abandon = () => {}), resolve(answer));
    const stop = (problem) => (abandon(), resolve({ problem }));
    const broke = (why) => stop(`Python broke down, so nothing was checked. Try another browser, or ask your teacher. (${why})`);
    worker.onerror = (error) => broke(error.message);
    worker.onmessage = ({ data }) => {
      if (data.answer) return end(data.answer);
      if (data.crash) return broke(data.crash.slice(0, 200));
      clearTimeout(watchdog);
      const problem = "Your program worked for 20 seconds without a pause, and was stopped. Look for a huge number or range.";
      watchdog = setTimeout(stop, PATIENCE, problem);
      $("count").textContent = `Run ${data.launches}`;
    };
    worker.postMessage(job);
  });
}

function show({ status = "", problem = "", html = "", isBusy = false }) {
  [$("status").textContent, $("problem").textContent, $("count").textContent] = [status, problem, ""];
  [$("problem").hidden, $("progress").hidden] = [!problem, !isBusy];
  $("results").innerHTML = html;
  // Until her file has been taken, a teacher's copy would be fixed to another assignment.
  if ($("save")) $("save").disabled = isBusy || Boolean(problem);
}

async function check() {
  if (!files.size) return;
  show({ status: "Playing your game…", isBusy: true });
  const isOwn = $("assignment").value === "own";
  const answer = await carryOut({ files, assignment: isOwn ? own.name : $("assignment").value, own: isOwn && encoder.encode(own.text) });
  show({ ...answer, status: answer.mark && `Checked: ${answer.mark}.` });
  // What has been typed meanwhile stays.
  if (answer.code?.length && !$("editors").dataset.isEdited) edit(answer.code);
}

function edit(code) {
  const shown = [...$("editors").querySelectorAll("textarea")].map((box) => [box.name, box.value]);
  if (JSON.stringify(shown) === JSON.stringify(code)) return;
  if (files.has("")) files = new Map([[code[0][0], files.get("")]]);
  $("editors").replaceChildren(...code.map(([name, text]) => {
    const editor = pristine.querySelector("#editors label").cloneNode(true);
    editor.firstElementChild.textContent = name;
    Object.assign(editor.lastElementChild, { name, value: text });
    return editor;
  }));
  [$("editing").textContent, $("again").textContent, $("reminder").hidden] = ["Change it, and check again", "Check again", false];
}

async function take(chosen) {
  abandon(), show({ isBusy: true });
  if (chosen.length > MOST_FILES || chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return show({ problem: "That is more than 200 files or 10 MB. Choose only your game, and the files that it needs." });
  }
  try {
    files = new Map(await Promise.all(chosen.map(async (file) => [file.name, await file.arrayBuffer()])));
  } catch {
    return show({ problem: "That cannot be read. If it is a folder, open it, and choose the files in it." });
  }
  $("editors").replaceChildren(pristine.querySelector("#editors label").cloneNode(true));
  delete $("editors").dataset.isEdited;
  await check();
}

function offer(assignment) {
  own = assignment;
  $("assignment").querySelector("[value=own]")?.remove();
  $("assignment").add(new Option(own.name, "own", true, true));
  $("assignment").value = "own";
}

// The same file can be chosen again, once it has been mended.
const onChosen = (input, use) => (input.onchange = () => input.files.length && (use([...input.files]), (input.value = "")));
onChosen($("files"), take);
onChosen($("own"), async ([file]) => {
  show({ status: "Reading the assignment…", isBusy: true });
  const answer = await carryOut({ files: new Map(), assignment: file.name, own: await file.slice(0, MOST_BYTES).arrayBuffer() });
  show({ ...answer, status: answer.text && `Now checking as ${file.name}.` });
  if (answer.text) offer({ name: file.name, text: answer.text });
});
document.ondragover = (event) => void (event.dataTransfer.types.includes("Files") && event.preventDefault());
document.ondrop = (event) => void (event.dataTransfer.files.length && (event.preventDefault(), take([...event.dataTransfer.files])));
$("assignment").onchange = check;
$("editors").oninput = () => ($("editors").dataset.isEdited = "yes");
$("editors").onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("again").click());
$("again").onclick = () => {
  for (const { name, value } of $("editors").querySelectorAll("textarea")) {
    if (!name && !value.trim()) return show({ problem: "Choose your file first, or paste your code." });
    // A notebook is edited as the script that it stands for.
    name ? files.delete(name) : files.clear();
    files.set(name.replace(/\.ipynb$/i, ".py"), encoder.encode(value));
  }
  delete $("editors").dataset.isEdited;
  $("status").scrollIntoView();
  check();
};
$("save").onclick = () => {
  const [copy, value] = [pristine.cloneNode(true), $("assignment").value];
  copy.querySelector("body").dataset.fixed = JSON.stringify(value === "own" ? own : { name: value });
  const href = URL.createObjectURL(new Blob([`<!DOCTYPE html>${copy.outerHTML}`], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "check.html" }).click();
};

if (document.body.dataset.fixed) {
  const fixed = JSON.parse(document.body.dataset.fixed);
  fixed.text ? offer(fixed) : ($("assignment").value = fixed.name);
  $("assignment").replaceChildren($("assignment").selectedOptions[0]);
  $("teachers").remove();
}
