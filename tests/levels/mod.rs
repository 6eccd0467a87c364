//! Level files: their forms, their scripts, and what is said of their faults.

mod advice;
mod bestiary;
mod errors;
mod forms;
mod lints;
mod script_values;
mod scripts;
mod written;
