//! The `jamjack` command. All of it is in the library.

fn main() -> std::process::ExitCode {
    jamjack::main()
}
