//! What a reader has to say about input that it accepts.

/// Lines of text, in which options are marked.
#[derive(Debug, Default)]
pub(super) struct Remarks {
    /// What the user should know, but need not act on.
    pub(super) notes: Vec<String>,
    /// Readings that may well not be what was meant.
    pub(super) warnings: Vec<String>,
}

impl Remarks {
    /// Takes over the remarks on one file.
    pub(super) fn add(&mut self, file: &str, other: Self) {
        let named = |line| format!("{file}: {line}");
        self.notes.extend(other.notes.into_iter().map(named));
        self.warnings.extend(other.warnings.into_iter().map(named));
    }
}
