//! Builds Java and Kotlin, and fits the JVM to a memory limit.

use std::fs;
use std::path::Path;

use super::Built;
use super::java_names::{main_class, public_type};
use crate::build::{Build, Entry, PrepareError};
use crate::model::{Bytes, Ending, Run};
use crate::sys::Launch;

/// The serial collector starts fastest, and has no threads to add to the CPU time.
const RUN_FLAGS: [&str; 5] =
    ["-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true"];
/// A compiler's run is short, so the optimizing JIT would only slow it.
const QUICK_START: [&str; 3] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];
const CLASSES: &str = "classes";
const MAIN_CLASS: &str = "main-class";
const JAR: &str = "program.jar";

pub fn build_java(build: &Build<'_>) -> Result<Built, PrepareError> {
    let javac = build.tool()?;
    // The one beside the compiler is sure to be new enough for its classes.
    let beside = fs::canonicalize(&javac.program)?.with_file_name("java");
    let java = build.find(&["java"]);
    let java = if beside.is_file() { Launch::new(beside, build.base) } else { java? };
    let flags = build.all_flags()?;
    let key = build.key(&javac, &flags).variables(&["JAVA_HOME"]);
    let entry = build.cache.get_or_build(&key, |folder| {
        // javac insists that the file be named after its public class.
        let text = build.source.text();
        let name = public_type(&text).unwrap_or_else(|| safe_stem(&build.source.name));
        let file = format!("{name}.java");
        fs::write(folder.join(&file), &text)?;
        fs::create_dir(folder.join(CLASSES))?;
        let command = Launch::new(&javac.program, folder).args(QUICK_START).args(["-d", CLASSES]);
        build.compile(command.args(&flags).arg(file), folder)?;
        let main = main_class(&folder.join(CLASSES), &name)?;
        let main = main.ok_or_else(|| build.rejected("no class has a `main` method".to_owned()))?;
        fs::write(folder.join(MAIN_CLASS), main)?;
        Ok(Vec::new())
    })?;
    let main = fs::read_to_string(entry.folder.join(MAIN_CLASS))?;
    let launch = runtime(build, java).arg("-cp").arg(entry.folder.join(CLASSES)).arg(main);
    Ok(built(launch, entry))
}

pub fn build_kotlin(build: &Build<'_>) -> Result<Built, PrepareError> {
    let kotlinc = build.tool()?;
    let java = build.find(&["java"])?;
    let flags = build.all_flags()?;
    let entry = build.cache.get_or_build(&build.key(&kotlinc, &flags), |folder| {
        let name = safe_stem(&build.source.name);
        let file = format!("{name}.kt");
        fs::write(folder.join(&file), build.source.text())?;
        let command = Launch::new(&kotlinc.program, folder).args(QUICK_START).args(["-d", JAR]);
        build.compile(command.args(&flags).arg(file), folder)?;
        Ok(Vec::new())
    })?;
    Ok(built(runtime(build, java).arg("-jar").arg(entry.folder.join(JAR)), entry))
}

fn runtime(build: &Build<'_>, java: Launch) -> Launch {
    java.args(RUN_FLAGS).args(build.sanitize.then_some("-ea"))
}

fn built(launch: Launch, entry: Entry) -> Built {
    Built { is_jvm: true, ..Built::new(launch, Some(entry)) }
}

fn safe_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Left to itself the JVM sizes its heap by the machine, and garbage alone could pass the limit.
pub fn with_heap(launch: &Launch, limit: Bytes) -> Launch {
    let megabytes = (limit.0 >> 20).clamp(16, 64 << 10);
    let heap = [format!("-Xmx{megabytes}m"), format!("-Xms{}m", (megabytes / 4).min(256))];
    let mut launch = launch.clone();
    launch.args.splice(..0, heap.map(Into::into));
    launch
}

pub fn with_heap_verdict(mut run: Run) -> Run {
    let is_full =
        || String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError: Java heap space");
    if run.ending == Ending::Exited(1) && is_full() {
        run.ending = Ending::MemoryLimit;
    }
    run
}
