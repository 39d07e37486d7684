//! Builds C and C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::native::{self, EXECUTABLE, Extras, MAKEFILE};
use super::{Built, c_hints, linker};
use crate::build::precompiled::{Header, lean};
use crate::build::standards::Versions;
use crate::build::{Build, Inputs, Key, PrepareError, Sanitize, makefile, seeding, servers, tool};
use crate::sys::{self, Launch};

const STANDARD_OPTIONS: &[&str] = &["-std=", "--std", "-ansi"];
const SEARCH_PATHS: &[&str] = &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
/// Compilers search these by default, and users install their own libraries there.
const LOCAL_FOLDERS: [&str; 2] = ["/usr/local/include", "/usr/local/lib"];
const STATIC: [&str; 7] = [
    "-static",
    // Before glibc 2.34, a static link otherwise drops the parts of it that `std::thread` needs.
    "-Wl,--whole-archive",
    "-lpthread",
    "-Wl,--no-whole-archive",
    // A static program registers its tables for unwinding as it starts, and newer GCCs then read them all, which
    // takes longer than a small case. It skips that where these functions are null, and uses the linker's index.
    "-Wl,--eh-frame-hdr",
    "-Wl,--wrap=__register_frame_info,--defsym=__wrap___register_frame_info=0",
    "-Wl,--wrap=__deregister_frame_info,--defsym=__wrap___deregister_frame_info=0",
];

/// What AddressSanitizer fills new blocks with. By default it fills only their first 4 KB.
const FRESH_BYTE: u8 = 0xbe;

/// What differs between the two languages.
struct Dialect {
    /// The libraries that a static link needs.
    archives: &'static [&'static str],
    versions: Versions,
    has_big_header: bool,
}

pub fn build_c(build: &Build<'_>) -> Result<Built, PrepareError> {
    let versions = Versions {
        options: STANDARD_OPTIONS,
        all: &["-std=gnu2x", "-std=gnu17", "-std=gnu89"],
        trial: &["-E", "-xc", "/dev/null"],
    };
    build_as(build, &Dialect { archives: &["libc.a"], versions, has_big_header: false })
}

pub fn build_cpp(build: &Build<'_>) -> Result<Built, PrepareError> {
    let versions = Versions {
        options: STANDARD_OPTIONS,
        // C++26, 23 and 20 go by their names as drafts, which more compilers know.
        all: &["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17", "-std=gnu++14"],
        trial: &["-E", "-xc++", "/dev/null"],
    };
    build_as(build, &Dialect { archives: &["libc.a", "libstdc++.a"], versions, has_big_header: true })
}

fn build_as(build: &Build<'_>, dialect: &Dialect) -> Result<Built, PrepareError> {
    let compiler = build.tool()?;
    let standards = dialect.versions.choose(build, &compiler, Key::new("standards").tool(&compiler))?;
    let flags: Vec<String> =
        standards.first.map(String::from).into_iter().chain(build.all_flags()?).collect();
    let stack = native::stack_flag(build);
    let has_sanitizer = build.is_instrumented()?;
    let reserves_terabytes = |flag: &String| flag.starts_with("-fsanitize=") && flag.contains("address");
    if sys::address_space().is_some() && flags.iter().any(reserves_terabytes) {
        return Err(PrepareError::SanitizerUnderAddressLimit);
    }
    // Sanitizers work by standing in for functions of the shared libraries.
    // A static C++ library that was built for an older glibc, as conda's is, cannot start threads.
    let text = build.source.text();
    let may_start_threads = ["thread", "async", "call_once"].iter().any(|word| text.contains(word));
    let archives = (build.is_for_speed && !has_sanitizer && !may_start_threads).then_some(dialect.archives);
    let needs_seeding = build.is_seeded && seeding::may_repeat_itself(&text);
    let key = servers::with_native_code(build.key(&compiler, &flags).variables(SEARCH_PATHS))
        .each(&standards.fallbacks)
        .each(stack.as_slice())
        .bytes([archives.is_some(), needs_seeding].map(u8::from));
    let mut header_job = None;
    let entry = build.cache.get_or_build(&key, |folder| {
        let is_lean = dialect.has_big_header && sys::IS_LINUX && !lean::is_mentioned_in(&text);
        let header = dialect.has_big_header.then(|| Header::of(build, &compiler, &flags, is_lean)).flatten();
        let precompiled = header.as_ref().map(Header::get).transpose()?.flatten();
        let mut quicker = precompiled.as_ref().map(|entry| entry.folder.clone());
        if is_lean && quicker.is_none() {
            lean::write_into(quicker.insert(folder.join("lean")))?;
        }
        let mut source: Vec<OsString> = Vec::new();
        if build.source.is_copied() {
            source.extend(["-iquote".into(), build.source.folder().into()]);
        }
        source.push(build.source.for_tool(folder)?.into());
        let mut bare = compiler.clone().args(&source).args(&flags).args(&stack);
        if dialect.has_big_header {
            bare = bare.arg("-idirafter").arg(supply_big_header(folder)?);
        }
        let seeding = needs_seeding.then(|| servers::seeding(build, &compiler)).transpose()?.flatten();
        if let Some((object, _)) = &seeding {
            bare = bare.arg("-Xlinker").arg(object);
        }
        let link = |bare: &Launch, quicker: Option<&Path>| {
            native::link(build, Some(&compiler), archives, folder, |extras| {
                let linker = extras.is_static.then(|| linker::flag(build, &compiler, &STATIC)).transpose()?;
                Ok(command(bare, folder, quicker, extras).args(linker.flatten()))
            })
        };
        let linked = match link(&bare, quicker.as_deref()) {
            Err(PrepareError::Compile { message, .. })
                if (precompiled.is_some() && Header::may_have_caused(&message))
                    || (is_lean && lean::is_mentioned_in(&message)) =>
            {
                link(&bare, None)
            }
            linked => linked,
        };
        let mut inputs = match linked {
            Err(PrepareError::Compile { message, .. })
                if let Some(standard) =
                    c_hints::standard_that_mends(&bare, &standards.fallbacks, &message) =>
            {
                bare = bare.arg(standard);
                link(&bare, None)
            }
            linked => linked,
        }
        .map_err(|error| {
            error.with_hint(|message| c_hints::hint(build, &bare, &standards.refused, message))
        })?;
        add_includes(&mut inputs, build, &bare, folder)?;
        match precompiled {
            Some(precompiled) => inputs.extend(Inputs::load(&precompiled.folder)?),
            // The header is precompiled only now, so as not to slow this build.
            None => header_job = header.and_then(Header::make_in_background),
        }
        Ok(inputs)
    })?;
    let bare = native::launch(build, &entry);
    let [warm, launch] = [false, true].map(|is_plain| match has_sanitizer {
        true => with_sanitizer_options(bare.clone(), build, &flags, is_plain),
        false => bare.clone(),
    });
    // A sanitizer must be the first library to be loaded, so no server can be inserted before it.
    let built = native::built(build, (!has_sanitizer).then_some(&compiler), warm, entry)?;
    Ok(Built { launch, _header_job: header_job, ..built })
}

fn with_sanitizer_options(launch: Launch, build: &Build<'_>, flags: &[String], is_plain: bool) -> Launch {
    // Only a stack trace leads from a finding within the library to the user's own line. But looking its lines
    // up takes a hundred times as long as a small run, so a warm run does without.
    let is_strict = build.sanitize == Sanitize::Strict;
    let (traces, names_lines) = (u8::from(is_strict), u8::from(is_plain || !is_strict));
    let fill = if flags.iter().any(|flag| flag == super::ZERO_FRESH_MEMORY) { 0 } else { FRESH_BYTE };
    let fill = format!("malloc_fill_byte={fill}:max_malloc_fill_size={}", i32::MAX);
    let both = format!("color=never:symbolize={names_lines}");
    // Newer compilers look for uses after return by default, which makes a deep recursion take minutes.
    let address =
        format!("detect_leaks=0:detect_stack_use_after_return=0:{both}:handle_abort={traces}:{fill}");
    let launch = with_options(launch, "ASAN_OPTIONS", &address);
    with_options(launch, "UBSAN_OPTIONS", &format!("{both}:print_stacktrace={traces}"))
}

/// Clang's library, and so Apple's compiler, has no `bits/stdc++.h`. Returns a folder to search last.
fn supply_big_header(folder: &Path) -> std::io::Result<PathBuf> {
    let include = folder.join("include");
    fs::create_dir_all(include.join("bits"))?;
    fs::write(include.join("bits/stdc++.h"), include_str!("stdc++.h"))?;
    Ok(include)
}

/// Adds the outputs, and all that is there for speed, to a command with the source and the flags.
/// `quicker` is a folder with a `bits/stdc++.h` that compiles sooner than the real one.
fn command(bare: &Launch, folder: &Path, quicker: Option<&Path>, extras: &Extras) -> Launch {
    let mut command = bare.clone().args(["-MD", "-MF"]).arg(folder.join(MAKEFILE));
    command = command.arg("-o").arg(folder.join(EXECUTABLE));
    if let Some(quicker) = quicker {
        command = command.arg("-I").arg(quicker);
    }
    // Given to the linker directly, since a `-x` among the user's flags would apply to a file.
    for object in &extras.server {
        command = command.arg("-Xlinker").arg(object);
    }
    command.arg("-lm").args(if extras.is_static { &STATIC[..] } else { &[] })
}

/// Adds the headers of any further sources, and all the places where headers were looked for.
fn add_includes(
    inputs: &mut Inputs,
    build: &Build<'_>,
    bare: &Launch,
    folder: &Path,
) -> Result<(), PrepareError> {
    // Each source overwrites the dependency file of the one before, so with several we ask the compiler again.
    let named = build.inputs(&build.all_flags()?);
    if named.local_files().any(|file| file != build.source.path && super::of(file).is_some()) {
        let rules =
            tool::run(&bare.clone().args(["-M", "-w"]))?.map_err(|message| build.rejected(message))?;
        let files = makefile::prerequisites(&rules, build.base).into_iter();
        inputs.add_files(files.filter(|file| file.is_file() && !file.starts_with(folder)));
    }
    let files: Vec<PathBuf> = inputs.local_files().map(Path::to_owned).collect();
    for file in &files {
        let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
        let asked_for =
            text.split("__has_include").skip(1).filter_map(|rest| rest.split(['<', '>', '"']).nth(1));
        asked_for.for_each(|name| inputs.add_wanted(name));
    }
    inputs.add_folders(files.iter().filter_map(|file| Some(file.parent()?.to_owned())));
    inputs.add_folders(LOCAL_FOLDERS.map(PathBuf::from));
    SEARCH_PATHS.iter().for_each(|variable| inputs.add_search_path(variable, build.base));
    Ok(())
}

/// The user's own options follow ours, and so win.
fn with_options(launch: Launch, variable: &'static str, ours: &str) -> Launch {
    launch.env(variable, format!("{ours}:{}", env::var(variable).unwrap_or_default()))
}
