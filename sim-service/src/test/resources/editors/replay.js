/** Plays recorded cases on the console's editors, and gives those that end otherwise. See tools/record_editor_keys.py. */
async ({ root, recordings, files }) => {
  const { Vim } = await import(`${root}/editor/vim/vim.js`);
  const { Nano } = await import(`${root}/editor/nano/nano.js`);
  const { keysOf, PASTE } = await import(`${root}/editor/text/characters.js`);

  async function play(scene, notation) {
    const content = scene.isNew ? "" : (scene.content ?? files[scene.file]);
    const disk = new Map(scene.isNew ? [] : [[scene.file, content]]);
    let exitCode = null;
    const host = {
      write: async (name, text) => void disk.set(name, text),
      read: async (name) => disk.get(name),
      quit: (code) => (exitCode = code),
      visible: () => [0, Math.min(editor.buffer.last, 58)],
      typedAhead() {},
      scroll() {},
      changed() {},
    };
    const editor = new (scene.editor === "vim" ? Vim : Nano)({ ...scene, fileName: scene.file, content }, host);
    editor.start();
    (notation + (scene.end ?? "")).split(/<\/?Paste>/).forEach((part, index) => {
      const keys = index % 2 === 1 ? [PASTE + part.replaceAll("<CR>", "\n")] : keysOf(part);
      keys.forEach((key) => (editor.press(key), editor.picture()));
    });
    await new Promise((resolve) => setTimeout(resolve));
    return JSON.stringify([...difference(content, disk.get(scene.file)), exitCode]);
  }

  function difference(old, saved) {
    if (saved === undefined) return ["no file"];
    const [before, after] = [old.split("\n"), saved.split("\n")];
    let start = 1;
    for (; before.length > 0 && before[0] === after[0]; start++) [before, after].forEach((lines) => lines.shift());
    while (before.length > 0 && before.at(-1) === after.at(-1)) [before, after].forEach((lines) => lines.pop());
    return before.length + after.length > 0 ? [start, before.length, after] : ["unchanged"];
  }

  const cases = [];
  let scene;
  const lines = recordings.split("\n");
  lines.forEach((line, index) => {
    if (line.startsWith("@ ")) scene = JSON.parse(line.slice(2));
    if (!line.startsWith("$ ")) return;
    const real = JSON.stringify(JSON.parse(lines[index + 1].slice(2)));
    const isKnown = lines[index - 1].startsWith("## known:");
    const judge = (ours) => ((ours === real) === isKnown ? `${line}\n  real ${real}\n  ours ${ours}` : "");
    cases.push(play(scene, line.slice(2)).catch((error) => error.stack).then(judge));
  });
  return { played: cases.length, differences: (await Promise.all(cases)).filter(Boolean) };
}
