//! The file that brings a batch of calls to a reused copy, and takes its results back.
//!
//! Every number is a native 64-bit integer, and every record is padded to a multiple of eight bytes.
//! - The file starts with the number of calls, the core to run on, the number of finished runs and
//!   the size of their results. The copy updates the last two after each run, so they outlive it.
//! - The calls follow. Each is the sizes of its request and of its input, and then those two.
//! - At `HINDRANCE_AT` is why a run was abandoned: a number from a reused copy, or text from a server.
//! - The results are at `RESULTS_AT`. Each is an exit code, CPU time in nanoseconds, the sizes of
//!   standard output and standard error, and then those two.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use crate::exec::Call;
use crate::exec::forked::request;
use crate::model::{Ending, Run, Start};
use crate::sys::Core;

const RESULTS_AT: usize = 1 << 20;
const HINDRANCE_AT: u64 = RESULTS_AT as u64 - 256;
pub const SIZE: u64 = 4 << 20;
const WORD: usize = size_of::<u64>();
/// A copy stops after a few milliseconds, so it would not reach calls beyond this many bytes.
const ENOUGH_CALLS: usize = 128 << 10;
/// Reading a larger input costs more than a fork does.
const LARGEST_INPUT: usize = 256 << 10;

pub fn fits(call: &Call<'_>) -> bool {
    call.input.len() <= LARGEST_INPUT
}

/// Writes the first calls, as many as suit one batch, and says how many those are.
pub fn write_calls(file: &File, calls: &[Call<'_>], core: Core) -> io::Result<usize> {
    let mut bytes = vec![0; 4 * WORD];
    let mut count = 0;
    for call in calls {
        let Some(request) = request(call.args).filter(|_| fits(call) && bytes.len() < ENOUGH_CALLS) else {
            break;
        };
        bytes
            .extend([request.len(), call.input.len()].map(|size| (size as u64).to_ne_bytes()).as_flattened());
        bytes.extend(request);
        bytes.extend(call.input);
        bytes.resize(bytes.len().next_multiple_of(WORD), 0);
        count += 1;
    }
    let header = [count, core.number()].map(|number| (number as u64).to_ne_bytes());
    bytes[..2 * WORD].copy_from_slice(header.as_flattened());
    file.write_all_at(&bytes, 0)?;
    Ok(count)
}

/// A program can write anywhere in its process, so nothing here is taken on trust.
pub fn read_results(file: &File, most: usize) -> io::Result<Vec<Run>> {
    let damaged = || io::Error::other("its results are damaged");
    let mut header = [[0; WORD]; 4];
    file.read_exact_at(header.as_flattened_mut(), 0)?;
    let [_, _, count, size] = header.map(u64::from_ne_bytes);
    if count > most as u64 || size > SIZE {
        return Err(damaged());
    }
    let mut bytes = vec![0; size as usize];
    file.read_exact_at(&mut bytes, RESULTS_AT as u64)?;
    let mut rest = &bytes[..];
    (0..count).map(|_| take_result(&mut rest).ok_or_else(damaged)).collect()
}

/// Why the last run could not be made in a reused process, where the user may want to know.
pub fn take_hindrance(file: &File) -> io::Result<Option<String>> {
    let mut words = [[0; WORD]; 32];
    file.read_exact_at(words.as_flattened_mut(), HINDRANCE_AT)?;
    let text = words[1..].as_flattened().split(|&byte| byte == 0).next().unwrap_or_default();
    // The numbers are those of x86-64, which alone has reused copies.
    let reason = match i64::from_ne_bytes(words[0]).wrapping_sub(1) {
        -1 if text.is_empty() => return Ok(None),
        -1 => String::from_utf8_lossy(text).into_owned(),
        -2 => "this system does not let a process be reset, as where `seccomp` is forbidden".into(),
        1 | 20 => "it prints too much".into(),
        2 | 85 | 257 => "it writes a file, or opens a special one".into(),
        9 => "it maps a file, or very much memory".into(),
        14 | 56..=58 | 435 => "it starts a thread or a process".into(),
        39 | 186 => "it asks for the number of its process".into(),
        number => format!("it makes system call {number}, which cannot be undone"),
    };
    file.write_all_at(&[0; 256], HINDRANCE_AT)?;
    Ok(Some(reason))
}

fn take_result(rest: &mut &[u8]) -> Option<Run> {
    let mut number = || Some(u64::from_ne_bytes(rest.split_off(..WORD)?.try_into().ok()?));
    let [code, nanoseconds, output_size, errors_size] = [number()?, number()?, number()?, number()?];
    let stdout = rest.split_off(..output_size as usize)?.to_vec();
    let stderr = rest.split_off(..errors_size as usize)?.to_vec();
    let size = stdout.len() + stderr.len();
    rest.split_off(..size.next_multiple_of(WORD) - size)?;
    let (ending, cpu) = (Ending::Exited(code as i32), Duration::from_nanos(nanoseconds));
    Some(Run { stderr, start: Start::Reused, ..Run::new(ending, stdout, cpu) })
}
