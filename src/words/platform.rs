//! The few words, and the one menu entry, that differ between the terminal and the browser.

pub struct Platform {
    /// What the menu says of its entry "Open a level".
    pub about_opening: &'static str,
    /// The description of a list of levels, given the path of its folder.
    pub about_a_folder: fn(&str) -> String,
    /// How to hand in a win, given the path of its replay within the folder of saves.
    pub how_to_hand_in: fn(&str) -> String,
    /// Whether the player can type the path of a file. The web page has its own button for opening files.
    pub has_paths: bool,
}

const TERMINAL: Platform = Platform {
    about_opening: "Browse folders for a level or a pack of your own. `lastknown new FILE` starts one.",
    about_a_folder: str::to_owned,
    how_to_hand_in: |path| format!("To hand it in, send {path} from your folder of saves."),
    has_paths: true,
};

const BROWSER: Platform = Platform {
    about_opening: "Play a level or a pack that you have opened or written in this browser.",
    about_a_folder: |_| {
        "These are your levels in this browser. Add one with Open or Editor, at the top of the page.".into()
    },
    how_to_hand_in: |_| "To hand it in, download it under Files.".into(),
    has_paths: false,
};

pub const PLATFORM: Platform = if cfg!(target_arch = "wasm32") { BROWSER } else { TERMINAL };
