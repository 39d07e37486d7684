//! Compares reused and plain runs on any collection of programs.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::*;
use crate::exec::Request;
use crate::model::Limits;

/// Each line of the file that `DISPROVE_SURVEY` names is a program, a tab, and a folder of inputs.
#[test]
#[ignore = "needs a collection of programs"]
fn programs_from_elsewhere_give_the_same_results_reused_as_plain() {
    let Some(list) = env::var_os("DISPROVE_SURVEY") else {
        return eprintln!("skipped: DISPROVE_SURVEY is not set");
    };
    let project = Project::new();
    let limits = Limits { cpu: Duration::from_secs(2), ..LIMITS };
    let mut differing = Vec::new();
    for line in fs::read_to_string(list).unwrap().lines() {
        let (spec, folder) = line.split_once('\t').unwrap();
        let Ok(program) = project.prepare(&Request { base: folder.into(), ..project.request(spec) }) else {
            println!("{spec}\tdoes not build");
            continue;
        };
        let inputs = inputs_in(folder.as_ref());
        let calls: Vec<Call> = inputs.iter().map(|input| Call { input, args: &[] }).collect();
        let plain = run_all(&program, &calls, Conditions::plain(limits));
        let fast = run_all(&program, &calls.repeat(3), Conditions::fast(limits));
        let differs =
            |(a, b): &(&Run, &Run)| a.ending != b.ending || (a.stdout != b.stdout && !a.ending.is_limit());
        let differences = fast.iter().zip(plain.iter().cycle()).filter(differs).count();
        let reused = fast.iter().filter(|run| run.start == Start::Reused).count();
        let warnings = program.take_warnings();
        println!("{spec}\t{} runs\t{reused} reused\t{differences} differ\t{warnings:?}", fast.len());
        if differences > 0 || !warnings.is_empty() {
            differing.push(spec.to_owned());
        }
    }
    assert_eq!(differing, [""; 0]);
}

fn inputs_in(folder: &Path) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}
