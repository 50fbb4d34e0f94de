use std::fs;
use std::io::Write;

use super::Draft;

#[test]
fn a_file_that_cannot_arrive_takes_the_others_back() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, blocked] = ["old", "new", "blocked"].map(|name| folder.path().join(name));
    fs::write(&old, "kept").unwrap();
    let drafts = |paths: &[&std::path::PathBuf]| -> Vec<Draft> {
        let mut drafts: Vec<_> = paths.iter().map(|path| Draft::create(path).unwrap()).collect();
        drafts.iter_mut().for_each(|draft| draft.write_all(b"fresh").unwrap());
        drafts
    };
    let files = || fs::read_dir(folder.path()).unwrap().count();

    let three = drafts(&[&old, &new, &blocked]);
    fs::create_dir(&blocked).unwrap();
    assert!(Draft::commit_all(three).unwrap_err().to_string().contains("blocked"));
    assert_eq!((fs::read_to_string(&old).unwrap(), files()), ("kept".into(), 2));

    Draft::commit_all(drafts(&[&old, &new])).unwrap();
    assert_eq!((fs::read_to_string(&old).unwrap(), files()), ("fresh".into(), 3));
}
