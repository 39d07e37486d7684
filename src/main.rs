//! The `disprove` binary.

#[cfg(unix)]
fn main() -> std::process::ExitCode {
    disprove::main()
}

#[cfg(not(unix))]
fn main() {
    compile_error!(
        "disprove needs Linux or macOS. On Windows, run `wsl --install`, and install it inside WSL."
    );
}
