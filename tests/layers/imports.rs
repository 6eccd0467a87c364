//! Which source files import which, read from their text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path, such as `ai::steering`. The crate's root is the empty path.
pub type Module = Vec<String>;

pub struct File {
    /// Its text without comments or `use` statements.
    code: String,
    /// Its code, and the whole path of each name that it uses.
    pub text: String,
    /// Each name that a `use` brings in, with the path that it stands for.
    uses: BTreeMap<String, Vec<String>>,
}

/// Every file under `src`.
pub fn files(src: &Path) -> BTreeMap<Module, File> {
    let (mut found, mut paths) = (BTreeMap::new(), vec![src.to_owned()]);
    while let Some(path) = paths.pop() {
        let relative = path.strip_prefix(src).unwrap().with_extension("");
        let mut module: Module = relative.iter().map(|part| part.to_str().unwrap().into()).collect();
        module.retain(|part| part != "mod" && part != "lib");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") {
            found.insert(module, File::read(&std::fs::read_to_string(&path).unwrap()));
        }
    }
    found
}

impl File {
    fn read(text: &str) -> Self {
        let mut file = Self { code: String::new(), text: String::new(), uses: BTreeMap::new() };
        let mut statement = String::new();
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
            let is_a_use =
                ["use ", "pub use ", "pub(crate) use "].iter().any(|start| line.starts_with(start));
            if !is_a_use && statement.is_empty() {
                file.code.extend([line, "\n"]);
                continue;
            }
            statement += line;
            if line.ends_with(';') {
                file.add_uses(std::mem::take(&mut statement).split_once("use ").unwrap().1);
            }
        }
        file.text += &file.code;
        file
    }

    /// Spells out a tree such as `a::{b, c::{d, e}};`.
    fn add_uses(&mut self, tree: &str) {
        let mut prefixes = vec![String::new()];
        for piece in tree.split_inclusive(['{', '}', ',', ';']) {
            let (text, end) = piece.split_at(piece.len() - 1);
            let full = format!("{}{}", prefixes.last().unwrap(), text.trim());
            if end == "{" {
                prefixes.push(full);
                continue;
            }
            if !text.trim().is_empty() {
                let (path, alias) = full.split_once(" as ").unwrap_or((&full, ""));
                let path: Vec<String> =
                    path.trim_end_matches("::self").split("::").map(String::from).collect();
                let name = if alias.is_empty() { path.last().unwrap() } else { alias };
                self.uses.insert(name.into(), path.clone());
                self.text.extend([&full, "\n"]);
            }
            if end == "}" {
                prefixes.pop();
            }
        }
    }
}

/// The file that defines what this path names, past any re-export. It is `None` for another crate's.
fn resolve(files: &BTreeMap<Module, File>, from: &Module, path: &[String]) -> Option<Module> {
    let mut module = from.clone();
    for (index, part) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(part)].concat();
        match (part.as_str(), files[&module].uses.get(part)) {
            ("crate", _) => module.clear(),
            ("super", _) => drop(module.pop()),
            _ if files.contains_key(&child) => module = child,
            (_, Some(used)) if used.len() > 1 && used[0] != *part => {
                return resolve(files, &module, &[used, &path[index + 1..]].concat());
            }
            _ => return (index > 0).then_some(module),
        }
    }
    Some(module)
}

/// The other files whose names a file's code uses.
fn imports(files: &BTreeMap<Module, File>, module: &Module) -> BTreeSet<Module> {
    let File { code, uses, .. } = &files[module];
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let paths = words.map(|word| word.trim_matches(':').split("::").map(String::from).collect::<Vec<_>>());
    let is_imported = |path: &Vec<String>| path.len() > 1 || uses.contains_key(&path[0]);
    paths
        .filter(is_imported)
        .filter_map(|path| resolve(files, module, &path))
        .filter(|it| it != module)
        .collect()
}

/// Each circle of files that import each other, as its shortest path.
pub fn circles(files: &BTreeMap<Module, File>) -> BTreeSet<Vec<String>> {
    let imports: BTreeMap<&Module, _> = files.keys().map(|module| (module, imports(files, module))).collect();
    let circle_through = |start: &Module| {
        let (mut paths, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(path) = paths.pop_front() {
            let onward = &imports[path[path.len() - 1]];
            if onward.contains(start) {
                let mut names: Vec<String> = path.iter().map(|module| module.join("::")).collect();
                let first = (0..names.len()).min_by_key(|&index| &names[index])?;
                names.rotate_left(first);
                return Some(names);
            }
            paths.extend(
                onward.iter().filter(|&next| seen.insert(next)).map(|next| [&path[..], &[next]].concat()),
            );
        }
        None
    };
    files.keys().filter_map(circle_through).collect()
}
