/** The files of a drop or of a picker, by paths that keep their folders: one may hold the date. */

export type Files = Map<string, File>;

/** As many as the server sorts at once. A home folder dropped by mistake is not walked to its end. */
const MOST_FILES = 2000;

export function chooseFiles({ folder = false } = {}): Promise<Files> {
  const picker = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  picker.click();
  return new Promise<void>((resolve) => {
    picker.onchange = picker.oncancel = () => resolve();
  }).then(() => {
    const files: Files = new Map();
    for (const file of picker.files ?? []) keep(files, file.webkitRelativePath || file.name, file);
    return files;
  });
}

/** Call it during the event: the browser empties `dropped` afterwards. */
export async function droppedFiles(dropped: DataTransfer): Promise<Files> {
  const items = [...dropped.items].map(
    (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const,
  );
  const files: Files = new Map();
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, files);
    else if (file) keep(files, file.name, file);
  }
  return files;
}

async function walk(folder: FileSystemDirectoryEntry, files: Files): Promise<void> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry, files);
      else keep(files, entry.fullPath.slice(1), await fileOf(entry as FileSystemFileEntry));
    }
  }
}

const fileOf = (entry: FileSystemFileEntry) =>
  new Promise<File>((done, fail) => entry.file(done, fail));

function keep(files: Files, path: string, file: File): void {
  if (files.size === MOST_FILES) {
    throw new Error(`That is over ${MOST_FILES.toLocaleString("en")} files. Add fewer at a time.`);
  }
  files.set(path, file);
}
