//! Each example's mistake is found, and shrinks to the size that its README gives.

use std::fs;

use crate::support::{ROOT, Sandbox};
use crate::toolchain::need;

#[test]
fn every_example_shrinks_to_its_smallest_input() {
    need!("g++", "python3", "rustc");
    let sandbox = Sandbox::new();
    sandbox.copy("examples", ".");
    let table = fs::read_to_string(format!("{ROOT}/examples/README.md")).unwrap();
    let folders: Vec<_> = sandbox
        .names("")
        .into_iter()
        .filter(|name| sandbox.path(name).join("disprove.toml").exists())
        .collect();
    assert!(folders.len() >= 6);
    for folder in folders {
        let row =
            table.lines().find(|row| row.starts_with('|') && row.contains(&format!("`{folder}`"))).unwrap();
        let smallest: usize =
            row.trim_end_matches(['|', ' ']).rsplit(['|', ' ']).next().unwrap().parse().unwrap();
        let failure =
            sandbox.result(&format!("run {folder} --seed 1 -n 3000 --no-corpus"), 1)["failure"].take();
        assert_eq!(
            failure["input"].as_str().unwrap().split_whitespace().count(),
            smallest,
            "{folder}: {failure}"
        );
    }
}
