//! `pack.toml`: a pack's name, and the order of its levels.

use strum::{AsRefStr, Display, VariantArray};

use super::read::form;
use crate::source::{Entry, Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::{clip, file_stem, folded, near_miss, printable, quoted};

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum PackKey {
    Name,
    About,
    Levels,
}

pub struct Manifest {
    pub name: Option<String>,
    pub about: String,
    /// Indices into the folder's files.
    pub order: Vec<usize>,
}

impl Manifest {
    pub const FILE: &str = "pack.toml";

    /// Whether a file called `pack.toml` is a manifest, and not a level. One of the lessons has that file name.
    pub fn is_one(source: &Source) -> bool {
        !form::has_a_map(&source.text)
    }

    /// Returns the default manifest for a folder that has none.
    pub fn implied(files: &[String]) -> Self {
        let order = (0..files.len()).filter(|&index| is_named_as_a_level(&files[index])).collect();
        Self { name: None, about: String::new(), order }
    }

    /// Reads a manifest. It can name only `files`, so a downloaded pack reaches nothing outside its folder.
    pub fn read(source: &Source, files: &[String]) -> Result<Self, Report> {
        let document = parse_toml(&source.text).map_err(|problems| Report::new(source, problems))?;
        let (mut manifest, mut problems) = (Self::implied(files), Problems::default());
        for Entry { key, value, .. } in Value(&document).fields(PackKey::VARIANTS, &mut problems) {
            let mut text = |most| problems.keep(value.text()).map(|text| printable(&clip(text.trim(), most)));
            match key {
                PackKey::Name => manifest.name = text(400).filter(|name| !name.is_empty()),
                PackKey::About => manifest.about = text(10_000).unwrap_or_default(),
                PackKey::Levels => manifest.order = read_order(value, files, &mut problems),
            }
        }
        if problems.is_empty() { Ok(manifest) } else { Err(Report::new(source, problems)) }
    }
}

/// Whether a file in a folder is taken for a level when no manifest lists it.
pub fn is_named_as_a_level(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = file_stem(&name);
    let is_an_editors_copy = name.ends_with(['~', '#']);
    ["", ".txt", ".toml"].contains(&&name[stem.len()..])
        && !is_an_editors_copy
        && !["readme", "license", "licence"].contains(&stem)
}

fn read_order(list: Value, files: &[String], problems: &mut Problems) -> Vec<usize> {
    let (mut order, values) = (Vec::new(), list.one_or_many());
    if values.is_empty() {
        problems.add(list.error("this list is empty; name the levels, or remove `levels` to have them all"));
    }
    for value in values {
        match problems.keep(find_file(value, files)) {
            Some(index) if order.contains(&index) => {
                problems.add(value.error("this level is listed twice; remove one"))
            }
            index => order.extend(index),
        }
        if problems.is_full() {
            break;
        }
    }
    order
}

/// Finds the one file that a name matches. The name may omit the extension, and differ in case or Unicode
/// normalisation.
fn find_file(value: Value, files: &[String]) -> Result<usize, Problem> {
    let name = value.text()?.trim().trim_start_matches("./");
    if let Some(exact) = files.iter().position(|file| file == name) {
        return Ok(exact);
    }
    let wanted = folded(name);
    let fits =
        |file: &str| folded(file) == wanted || is_named_as_a_level(file) && folded(file_stem(file)) == wanted;
    let mut found: Vec<usize> = (0..files.len()).filter(|&index| fits(&files[index])).collect();
    if found.is_empty() {
        found.extend((0..files.len()).filter(|&index| folded(file_stem(&files[index])) == wanted));
    }
    match found[..] {
        [only] => Ok(only),
        [a, b, ..] => Err(value.error(format!(
            "this could be {} or {}; write it in full",
            quoted(&files[a]),
            quoted(&files[b])
        ))),
        [] => {
            let fix = near_miss(name, files)
                .map_or("put it in the folder".into(), |it| format!("did you mean {}?", quoted(it)));
            Err(value.error(format!("there is no level {} beside this file; {fix}", quoted(name))))
        }
    }
}
