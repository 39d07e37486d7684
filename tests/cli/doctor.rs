//! `doctor` tells a working toolchain from a missing and a broken one, and the cache keeps its bound.

use std::fs::File;
use std::time::SystemTime;

use crate::support::Sandbox;
use crate::toolchain::need;

#[test]
fn every_language_works_and_those_that_can_run_warm() {
    need!("gcc", "g++", "rustc", "go", "javac", "kotlinc", "python3", "node");
    let out = Sandbox::new().run("doctor").exits(0).out;
    let states: Vec<&str> =
        out.lines().filter_map(|line| line.split("works, ").nth(1)?.split(' ').next()).collect();
    let is_linux = cfg!(target_os = "linux");
    let native = if is_linux && cfg!(target_arch = "x86_64") { "reused" } else { "forked" };
    let served = if is_linux { "reused" } else { "cold" };
    assert_eq!(states, [native, native, native, served, served, served, native, served], "{out}");
}

#[test]
fn a_missing_toolchain_is_no_fault_and_a_broken_one_is() {
    let sandbox = Sandbox::new();
    let doctor = "mkdir -p bin; tool=$(command -v disprove); PATH=$PWD/bin $tool doctor";
    sandbox
        .shell(doctor)
        .exits(0)
        .says("missing        no `g++`: install GCC")
        .says("apt install default-jdk");
    // It has a version, and does not run programs.
    let broken = format!(r"printf '#!/bin/sh\necho v1.0\n' > bin/node; chmod +x bin/node; {doctor}");
    sandbox.shell(&broken).exits(3).says("JavaScript  broken").says("gave a wrong result");
    sandbox.file("file", "");
    sandbox
        .shell(&format!("rm bin/node; export XDG_CACHE_HOME=$PWD/file; {doctor}"))
        .says("cannot be written");
}

#[test]
fn a_build_brings_the_cache_back_within_the_bound_that_is_shown() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let with_cache =
        |line: &str| sandbox.shell(&format!("export XDG_CACHE_HOME=$PWD/cache; {line}")).exits(0);
    let doctor = "tool=$(command -v disprove); PATH=/absent $tool doctor";
    for build in 0..600 {
        let name = format!("cache/disprove/builds/old-{build}/.lock");
        let file = File::options().write(true).open(sandbox.file(&name, "").path(&name)).unwrap();
        // The files are sparse, so they take no room on the disk.
        file.set_len(if build < 2 { 768 << 20 } else { 0 }).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1000 - build)).unwrap();
    }
    with_cache(doctor).says("1.5 GB of at most 1 GB, and 600 of at most 500 builds");
    with_cache("disprove run sum.fmt -s right.c -n 1");
    with_cache(doctor).says("MB of at most 1 GB");
    assert!(sandbox.path("cache/disprove/builds/old-0").exists());
    assert!(sandbox.names("cache/disprove/builds").len() < 10);
}
